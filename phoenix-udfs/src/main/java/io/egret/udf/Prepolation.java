package io.egret.udf;

import io.egret.engine.prune.ScanFilter;
import io.egret.event.FieldType;
import java.io.IOException;
import java.util.List;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PVarchar;
import org.jspecify.annotations.Nullable;

/** {@code PREPOLATION(set, key, field, time)}: the field's last value at or before the time. */
public final class Prepolation extends SeriesUdf {
  public Prepolation(List<Expression> children) throws IOException {
    super("PREPOLATION", PVarchar.INSTANCE, children);
  }

  @Override
  ScanFilter counts(String field, FieldType type) {
    return hasValue(field, type);
  }

  @Override
  @Nullable String valueAt(long time, NeighbourPoints neighbours, FieldType type) {
    return neighbours.latest();
  }
}
