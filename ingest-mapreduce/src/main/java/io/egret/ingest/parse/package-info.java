/** Cuts bytes into records and reads their fields and times, by a settled syntax. Internal. */
@NullMarked
package io.egret.ingest.parse;

import org.jspecify.annotations.NullMarked;
