/** Turns events into blocks and sends them through the write guard. */
@NullMarked
package io.egret.store.write;

import org.jspecify.annotations.NullMarked;
