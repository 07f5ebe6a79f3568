package io.egret.function;

import io.egret.sql.Expr;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The ways to fill a gap, and the functions that name them. */
public enum FillMethod {
  NULL,
  PREVIOUS,
  LINEAR;

  private static final Map<String, FillMethod> BY_FUNCTION =
      Map.of(
          "nullpolation",
          NULL,
          "nullpolcation",
          NULL,
          "prepolation",
          PREVIOUS,
          "prepolcation",
          PREVIOUS,
          "interpolate",
          LINEAR);

  /** The method, if the expression calls one of the functions. */
  public static Optional<FillMethod> of(Expr expr) {
    return expr instanceof Expr.Call call
        ? Optional.ofNullable(BY_FUNCTION.get(call.name()))
        : Optional.empty();
  }

  /** The method, if the expression is its name, as in {@code FILL(LINEAR)}. */
  public static Optional<FillMethod> named(Expr expr) {
    return Arrays.stream(values())
        .filter(method -> expr instanceof Expr.Name name && name.matches(method.name()))
        .findFirst();
  }

  static Set<String> names() {
    return BY_FUNCTION.keySet();
  }
}
