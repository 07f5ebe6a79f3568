/**
 * Groups and aggregates the rows of blocks, in partial states that merge. Internal.
 *
 * <p>A block's rows are first sorted into slices, one group to each. An aggregate then runs a plain
 * loop over each slice, so objects are made for each group of a block and never for each event.
 */
@NullMarked
package io.egret.block.aggregate;

import org.jspecify.annotations.NullMarked;
