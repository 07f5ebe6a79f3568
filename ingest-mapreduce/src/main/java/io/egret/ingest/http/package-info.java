/** The HTTP endpoint that log shippers send events to. */
@NullMarked
package io.egret.ingest.http;

import org.jspecify.annotations.NullMarked;
