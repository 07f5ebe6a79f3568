package io.egret.udf;

import io.egret.event.FieldType;
import io.egret.history.Neighbours;
import io.egret.query.Condition;
import io.egret.query.TypedColumn;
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
  Condition counts(TypedColumn field) {
    return Neighbours.hasValue(field);
  }

  @Override
  @Nullable String valueAt(long time, Around around, FieldType type) {
    return around.latest();
  }
}
