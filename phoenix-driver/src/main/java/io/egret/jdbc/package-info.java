/**
 * The JDBC driver, {@code jdbc:egret:}. It wraps Phoenix's, which gets every statement of its own.
 */
@NullMarked
package io.egret.jdbc;

import org.jspecify.annotations.NullMarked;
