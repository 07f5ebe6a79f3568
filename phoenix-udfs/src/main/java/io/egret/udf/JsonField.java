package io.egret.udf;

import io.egret.extract.TextField;
import io.egret.match.WorkLimit;
import java.util.List;
import java.util.function.Function;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PVarchar;
import org.jspecify.annotations.Nullable;

/** {@code JSON_FIELD(text, name)}: a field of a JSON object, with dots leading into nested ones. */
public final class JsonField extends TextUdf {
  public JsonField(List<Expression> children) {
    super("JSON_FIELD", PVarchar.INSTANCE, children);
  }

  @Override
  Function<String, @Nullable Object> compile(String name, Arguments all, WorkLimit work) {
    return TextField.ofJson(name, work)::in;
  }
}
