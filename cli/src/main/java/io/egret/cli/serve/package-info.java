/**
 * The services beside HBase: the Phoenix Query Server, HTTP ingest and the upkeep. They share one
 * JVM, which has the query server's jar first on its class path.
 */
@NullMarked
package io.egret.cli.serve;

import org.jspecify.annotations.NullMarked;
