package io.egret.sql;

import io.egret.postgres.PgType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parameter's value with its type, which cannot be inferred from a NULL or an empty array. */
public record TypedValue(PgType type, @Nullable Object value) {
  /** As it would be written in the parameter's place. */
  Expr toExpr(SourceLocation location) {
    Expr written =
        value instanceof List<?> elements
            ? new Expr.Call(
                Expr.Call.ARRAY,
                elements.stream()
                    .map(element -> new TypedValue(type.element(), element).toExpr(location))
                    .toList(),
                location)
            : new Expr.Literal(value, location);
    boolean tellsType = value != null && !value.equals(List.of());
    if (tellsType || type == PgType.UNKNOWN) {
      return written;
    }
    PgType widest = type == PgType.INTERVAL ? type : PgType.of(type.type());
    return JdbcEscapes.cast(written, widest.name().replace("_ARRAY", "[]"), location);
  }
}
