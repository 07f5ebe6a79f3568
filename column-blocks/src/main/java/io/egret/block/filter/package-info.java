/** Finds the rows of a block that pass a condition, reading as little as it can. Internal. */
@NullMarked
package io.egret.block.filter;

import org.jspecify.annotations.NullMarked;
