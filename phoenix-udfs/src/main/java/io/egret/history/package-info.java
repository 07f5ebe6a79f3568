/** Reads of stored series that look past the ends of a query's time range. Internal. */
@NullMarked
package io.egret.history;

import org.jspecify.annotations.NullMarked;
