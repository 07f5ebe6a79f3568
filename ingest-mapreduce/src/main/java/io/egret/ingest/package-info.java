/**
 * Turns files, pipes and request bodies into events, and loads each event once. Start at {@link
 * io.egret.ingest.Loader}.
 */
@NullMarked
package io.egret.ingest;

import org.jspecify.annotations.NullMarked;
