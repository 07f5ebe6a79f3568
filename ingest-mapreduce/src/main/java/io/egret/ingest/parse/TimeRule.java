package io.egret.ingest.parse;

import io.egret.timestamp.TimeFormat;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's records have their time, and how they write it. Part of a {@link Syntax}.
 *
 * @param onlyFormat whether the user named the format, so that no other is tried
 * @param position in a line of text
 * @param field in a record with fields
 * @param onlyField whether the user named the field, so that no other is tried
 * @param firstYear that of the first timestamp if they have none, and otherwise 0
 */
public record TimeRule(
    String format,
    boolean onlyFormat,
    @Nullable WordPosition position,
    @Nullable String field,
    boolean onlyField,
    int firstYear) {

  public TimeRule withFormat(TimeFormat chosen) {
    return new TimeRule(chosen.name(), onlyFormat, position, field, onlyField, firstYear);
  }

  public TimeRule withFirstYear(int year) {
    return new TimeRule(format, onlyFormat, position, field, onlyField, year);
  }

  /** The same rule without any second choice. */
  public TimeRule strictly() {
    return new TimeRule(format, true, position, field, true, firstYear);
  }
}
