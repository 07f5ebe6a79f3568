/** Adds to a block the columns that pipelines find in its text. Internal. */
@NullMarked
package io.egret.block.extract;

import org.jspecify.annotations.NullMarked;
