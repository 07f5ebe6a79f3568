/** Reads timestamps out of bytes, and places them in time. Internal. */
@NullMarked
package io.egret.timestamp;

import org.jspecify.annotations.NullMarked;
