package io.egret.udf;

import io.egret.engine.prune.ScanFilter;
import io.egret.event.FieldType;
import io.egret.value.Values;
import java.io.IOException;
import java.util.List;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PVarchar;
import org.jspecify.annotations.Nullable;

/** {@code TIME_JOIN(set, key, field, time)}: the field in the last event at or before the time. */
public final class TimeJoin extends SeriesUdf {
  public TimeJoin(List<Expression> children) throws IOException {
    super("TIME_JOIN", PVarchar.INSTANCE, children);
  }

  @Override
  ScanFilter counts(String field, FieldType type) {
    return ScanFilter.ALL;
  }

  @Override
  @Nullable String valueAt(long time, NeighbourPoints neighbours, FieldType type) {
    return Values.as(type, neighbours.latest()) == null ? null : neighbours.latest();
  }
}
