/**
 * The arithmetic of series functions and gap fill, which the dialect and the UDFs share. No I/O.
 * Internal.
 *
 * <p>A number is a {@link java.lang.Long}, a finite {@link java.lang.Double} or a {@link
 * java.math.BigDecimal}. A time is in microseconds.
 */
@NullMarked
package io.egret.series;

import org.jspecify.annotations.NullMarked;
