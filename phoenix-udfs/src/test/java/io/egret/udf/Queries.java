package io.egret.udf;

/** The statements that the manual shows, over a table {@code $T} of the set {@code $S}. */
final class Queries {
  static final String SUM_PER_BUCKET =
      """
      SELECT bucket, SUM(used)
      FROM (SELECT /*+ RANGE_SCAN */ TIME_BUCKET('1d', "_time") AS bucket,
                   DELTA('$S', "_key", 'kwh', "_time") AS used
            FROM $T
            GROUP BY "_salt", "_partition", "_key", "_time")
      GROUP BY bucket""";

  static final String COUNT_PER_BUCKET =
      """
      SELECT TIME_BUCKET('1d', "_time"), COUNT(*) FROM $T GROUP BY TIME_BUCKET('1d', "_time")""";

  static final String FILTER_OUTSIDE =
      """
      SELECT COUNT(*)
      FROM (SELECT DELTA('$S', "_key", 'kwh', "_time") AS used FROM $T LIMIT 1000000)
      WHERE used < 0""";

  private Queries() {}
}
