/**
 * Measurements of speed, memory and crash safety, through the real command and an embedded store.
 */
@NullMarked
package io.egret.benchmarks;

import org.jspecify.annotations.NullMarked;
