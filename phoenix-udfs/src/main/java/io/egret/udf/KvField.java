package io.egret.udf;

import io.egret.extract.TextField;
import io.egret.match.WorkLimit;
import java.util.List;
import java.util.function.Function;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PVarchar;
import org.jspecify.annotations.Nullable;

/** {@code KV_FIELD(text, name)}: the value of {@code name=value} anywhere in a text. */
public final class KvField extends TextUdf {
  public KvField(List<Expression> children) {
    super("KV_FIELD", PVarchar.INSTANCE, children);
  }

  @Override
  Function<String, @Nullable Object> compile(String name, Arguments all, WorkLimit work) {
    return TextField.ofPairs(name, work)::in;
  }
}
