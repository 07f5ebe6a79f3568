/** Reads the blocks of one region in event order, at one read point. Internal. */
@NullMarked
package io.egret.region.read;

import org.jspecify.annotations.NullMarked;
