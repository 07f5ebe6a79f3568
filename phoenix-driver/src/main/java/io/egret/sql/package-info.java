/** Egret's SQL as text: its syntax trees, the parser that makes them, and its errors. */
@NullMarked
package io.egret.sql;

import org.jspecify.annotations.NullMarked;
