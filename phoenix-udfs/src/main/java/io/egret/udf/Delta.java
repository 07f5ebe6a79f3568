package io.egret.udf;

import io.egret.engine.prune.ScanFilter;
import io.egret.engine.series.DeltaFunctions;
import io.egret.event.FieldType;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PDecimal;
import org.jspecify.annotations.Nullable;

/**
 * {@code DELTA(set, key, field, time)}: the number at exactly that time minus the last one before.
 * Where events share the time, it is the sum of their deltas.
 */
public final class Delta extends SeriesUdf {
  /** Phoenix keeps a DECIMAL's exponent in one byte, which overflows silently. */
  private static final int MAX_EXPONENT = 120;

  public Delta(List<Expression> children) throws IOException {
    super("DELTA", PDecimal.INSTANCE, children);
  }

  @Override
  ScanFilter counts(String field, FieldType type) {
    return hasValue(field, type == FieldType.VARCHAR ? FieldType.DOUBLE : type);
  }

  @Override
  @Nullable BigDecimal valueAt(long time, NeighbourPoints neighbours, FieldType type) {
    Point at = neighbours.at();
    Point before = neighbours.before();
    if (at == null || (before == null && at.isOneEvent())) {
      return null;
    }
    Number previous = NeighbourPoints.number(type, before == null ? at.first() : before.last());
    return decimal(DeltaFunctions.between(previous, NeighbourPoints.number(type, at.last())));
  }

  private static BigDecimal decimal(Number number) {
    double size = Math.abs(number.doubleValue());
    if (size != 0 && Math.abs(Math.log10(size)) > MAX_EXPONENT) {
      throw new IllegalArgumentException(number + " does not fit a DECIMAL");
    }
    return new BigDecimal(number.toString());
  }
}
