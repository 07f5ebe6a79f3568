package io.egret.udf;

import io.egret.match.WorkLimit;
import java.util.List;
import java.util.function.Function;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PDataType;
import org.jspecify.annotations.Nullable;

/** A function of a text and some constants. It runs anywhere, within a limit for each row. */
abstract class TextUdf extends Udf {
  private final WorkLimit limit = WorkLimit.inServer();
  private @Nullable Function<String, @Nullable Object> compiled;

  TextUdf(String name, PDataType<?> type, List<Expression> children) {
    super(name, type, children);
  }

  /** The function for these constants, of which the first is given by itself. */
  abstract Function<String, @Nullable Object> compile(
      String constant, Arguments all, WorkLimit work);

  @Override
  final @Nullable Object call(Arguments arguments) {
    String text = arguments.text(0);
    String constant = arguments.text(1);
    if (text == null || constant == null) {
      return null;
    }
    if (compiled == null) {
      compiled = compile(constant, arguments, limit);
    }
    limit.restart();
    return compiled.apply(text);
  }
}
