/**
 * A block: some thousands of events, stored as a header and one part for each column. Internal.
 *
 * <p>{@code docs/block-format.md} gives the bytes, and {@link io.egret.block.BlockLimits} the caps.
 */
@NullMarked
package io.egret.block;

import org.jspecify.annotations.NullMarked;
