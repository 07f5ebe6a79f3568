package io.egret.sql;

/**
 * The part of a query that produces its rows: a SELECT, a set operation, VALUES or a nested query.
 */
public sealed interface QueryBody permits Query, Query.Select, Query.SetOperation, Query.RowList {
  SourceLocation location();
}
