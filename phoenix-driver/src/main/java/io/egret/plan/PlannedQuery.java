package io.egret.plan;

import io.egret.function.Value;
import io.egret.row.Rows;
import io.egret.row.Term;
import java.util.List;
import java.util.function.Supplier;

/**
 * A query that is ready to run.
 *
 * @param columns the select list, to be evaluated on each row
 * @param order the terms of event order, or of the nearest thing that the rows have
 * @param steps the lines of EXPLAIN
 */
public record PlannedQuery(
    List<String> labels,
    List<Value> columns,
    Supplier<Rows> rows,
    Supplier<List<Term>> order,
    Supplier<List<String>> steps) {}
