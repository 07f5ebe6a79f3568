package io.egret.plan;

/** OFFSET and LIMIT. */
record Slice(long offset, long limit) {
  static final Slice ALL = new Slice(0, Long.MAX_VALUE);

  Slice atMost(long rows) {
    return new Slice(offset, Math.min(limit, rows));
  }

  /** How many rows must be read. */
  long end() {
    return limit > Long.MAX_VALUE - offset ? Long.MAX_VALUE : offset + limit;
  }

  /** Cuts the rows, and tells a read with nothing above it where to stop. */
  Relation applyTo(Relation rows) {
    if (equals(ALL)) {
      return rows;
    }
    rows.bareScan().ifPresent(scan -> scan.stopAfter(end()));
    String step =
        (limit == Long.MAX_VALUE ? "" : " limit " + limit)
            + (offset == 0 ? "" : " offset " + offset);
    return Relation.sealed(
        rows.plan().then("client" + step, all -> all.slice(offset, limit)),
        rows.scope(),
        rows.order());
  }
}
