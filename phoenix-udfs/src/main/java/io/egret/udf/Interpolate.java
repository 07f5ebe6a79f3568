package io.egret.udf;

import io.egret.engine.prune.ScanFilter;
import io.egret.engine.series.Interpolation;
import io.egret.event.FieldType;
import java.io.IOException;
import java.util.List;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PDouble;
import org.jspecify.annotations.Nullable;

/**
 * {@code INTERPOLATE(set, key, field, time)}: the linear interpolation between the values before
 * and after the time.
 */
public final class Interpolate extends SeriesUdf {
  public Interpolate(List<Expression> children) throws IOException {
    super("INTERPOLATE", PDouble.INSTANCE, children);
  }

  @Override
  ScanFilter counts(String field, FieldType type) {
    return hasValue(field, type == FieldType.VARCHAR ? FieldType.DOUBLE : type);
  }

  @Override
  @Nullable Double valueAt(long time, NeighbourPoints neighbours, FieldType type) {
    if (neighbours.at() != null) {
      return NeighbourPoints.number(type, neighbours.latest()).doubleValue();
    }
    Point from = neighbours.before();
    Point to = neighbours.after();
    if (from == null || to == null) {
      return null;
    }
    return Interpolation.at(
        time,
        from.time(),
        NeighbourPoints.number(type, from.last()).doubleValue(),
        to.time(),
        NeighbourPoints.number(type, to.first()).doubleValue());
  }
}
