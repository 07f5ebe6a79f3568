/** The embedded store: ZooKeeper, HBase and HTTP ingest in one background process, on loopback. */
@NullMarked
package io.egret.cli.embedded;

import org.jspecify.annotations.NullMarked;
