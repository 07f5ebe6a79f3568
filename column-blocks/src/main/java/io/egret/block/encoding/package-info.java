/** Bytes, integers and compression, from which the block format is built. Internal. */
@NullMarked
package io.egret.block.encoding;

import org.jspecify.annotations.NullMarked;
