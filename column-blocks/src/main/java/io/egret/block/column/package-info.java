/**
 * One column of one block: its encodings, its form in memory and its summary. Internal.
 *
 * <p>A <em>row</em> counts the events of a block, and a <em>position</em> counts only those that
 * have the column. Arrays and bit sets are handed out without a copy, and nobody may change them.
 */
@NullMarked
package io.egret.block.column;

import org.jspecify.annotations.NullMarked;
