/** What flows through a query: typed values in rows, terms over them, and streams of them. */
@NullMarked
package io.egret.row;

import org.jspecify.annotations.NullMarked;
