/**
 * Egret beside a plain Phoenix table, DuckDB and QuestDB: one engine at a time, on the same data.
 */
@NullMarked
package io.egret.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
