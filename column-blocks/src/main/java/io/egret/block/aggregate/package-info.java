/**
 * Groups and aggregates the rows of blocks, in partial states that merge. Internal.
 *
 * <p>A block's rows are first cut into slices, one group to each. Where the times and keys come in
 * runs, that takes no look at single rows; otherwise the rows are sorted. An aggregate then runs a
 * plain loop over each slice. Groups are numbers, and no object is made for an event.
 */
@NullMarked
package io.egret.block.aggregate;

import org.jspecify.annotations.NullMarked;
