/** Finds files and opens them, wherever they are and however compressed. Internal. */
@NullMarked
package io.egret.ingest.source;

import org.jspecify.annotations.NullMarked;
