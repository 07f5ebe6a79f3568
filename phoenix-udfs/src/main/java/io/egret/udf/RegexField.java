package io.egret.udf;

import io.egret.extract.TextField;
import io.egret.match.WorkLimit;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PVarchar;
import org.jspecify.annotations.Nullable;

/** {@code REGEX_FIELD(text, expression [, group])}: a group of the first match. */
public final class RegexField extends TextUdf {
  /** The default in the DDL, which Phoenix's catalog may hand back with its quotes. */
  private static final Set<String> FIRST_GROUP = Set.of("*", "'*'");

  public RegexField(List<Expression> children) {
    super("REGEX_FIELD", PVarchar.INSTANCE, children);
  }

  @Override
  Function<String, @Nullable Object> compile(String expression, Arguments all, WorkLimit work) {
    String group = all.text(2);
    return TextField.ofRegex(
            expression, group == null || FIRST_GROUP.contains(group) ? null : group, work)
        ::in;
  }
}
