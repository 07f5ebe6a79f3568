/**
 * From a query to a stream of rows: names resolve against the catalog, what the store can do is
 * pushed down to it, and Phoenix's operators are stacked on the rest.
 */
@NullMarked
package io.egret.plan;

import org.jspecify.annotations.NullMarked;
