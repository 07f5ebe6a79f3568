/** Microseconds and time buckets. Internal. */
@NullMarked
package io.egret.time;

import org.jspecify.annotations.NullMarked;
