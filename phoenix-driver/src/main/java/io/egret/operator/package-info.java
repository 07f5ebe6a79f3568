/**
 * The time-series steps of a plan, as streams of rows. Each keeps state for each series, and none
 * for each event. They know neither the syntax nor the store.
 */
@NullMarked
package io.egret.operator;

import org.jspecify.annotations.NullMarked;
