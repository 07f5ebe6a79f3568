package io.egret.engine.vector;

import io.egret.time.Micros;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** BIGINT values, or times and dates as {@link Type} has them. */
public final class LongVector extends FlatVector {
  private final long[] values;

  /** Found when first asked for. Threads that race find the same. */
  private @Nullable Boolean ascending;

  public LongVector(Type type, long[] values, boolean @Nullable [] nulls) {
    super(type, values.length, nulls);
    this.values = values;
  }

  /** The long that stands for a boxed value. */
  static long unbox(Object value) {
    if (value instanceof Instant time) {
      return Micros.of(time);
    }
    if (value instanceof LocalDate date) {
      return date.toEpochDay();
    }
    return value instanceof LocalTime time ? time.toNanoOfDay() / 1_000 : (Long) value;
  }

  public long[] values() {
    return values;
  }

  /** Whether no value is less than the one before it. A cached vector is examined only once. */
  public boolean isAscending() {
    Boolean known = ascending;
    if (known == null) {
      int row = 1;
      while (row < values.length && values[row - 1] <= values[row]) {
        row++;
      }
      known = row >= values.length;
      ascending = known;
    }
    return known;
  }

  @Override
  public int compare(int row, FlatVector other, int otherRow) {
    return Long.compare(values[row], ((LongVector) other).values[otherRow]);
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] otherNulls) {
    return new LongVector(type(), values, otherNulls);
  }

  @Override
  public long retainedBytes() {
    return bytesAt(Long.BYTES);
  }

  @Override
  Object box(int row) {
    return switch (type()) {
      case TIMESTAMP -> Micros.toInstant(values[row]);
      case DATE -> LocalDate.ofEpochDay(values[row]);
      case TIME -> LocalTime.ofNanoOfDay(1_000 * values[row]);
      default -> values[row];
    };
  }

  @Override
  FlatVector gather(int[] rows, boolean @Nullable [] gatheredNulls) {
    return new LongVector(type(), Rows.gather(values, rows), gatheredNulls);
  }
}
