package io.egret.plan;

import java.util.List;

/** A query's rows and its select list. */
record Output(Relation rows, List<Column> columns) {
  /** The query as a derived table. */
  Relation as(String alias) {
    return rows.named(Scope.of(alias, new Columns(columns)));
  }
}
