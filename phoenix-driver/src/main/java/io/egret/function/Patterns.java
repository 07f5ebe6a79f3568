package io.egret.function;

import static java.util.Objects.requireNonNull;

import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.match.WorkLimit;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr.Call;
import io.egret.sql.Problem;
import java.sql.Types;
import java.util.Map;
import java.util.Optional;

/**
 * CONTAINS, LIKE, ILIKE and {@code regexp_like}, by the same code as in a region server. In
 * Phoenix's LIKE, a backslash escapes and {@code \E} breaks the pattern.
 */
public final class Patterns {
  static final Map<String, TextPattern.Kind> KINDS =
      Map.of(
          Call.CONTAINS, TextPattern.Kind.CONTAINS,
          Call.LIKE, TextPattern.Kind.LIKE,
          Call.ILIKE, TextPattern.Kind.ILIKE,
          Call.REGEXP_LIKE, TextPattern.Kind.REGEX);

  private static final SqlType COMPILED = new SqlType("pattern", Types.OTHER);

  private Patterns() {}

  public static boolean isPattern(Call call) {
    return KINDS.containsKey(call.name());
  }

  /** The call's pattern, if it is a constant and not NULL. A wrong one is an error. */
  public static Optional<TextPattern> constantOf(Invocation call) {
    Term text = textOf(call);
    if (!(text.isConstant() && text.value() instanceof String value)) {
      return Optional.empty();
    }
    TextPattern pattern = patternOf(call, value);
    Problem.BAD_VALUE.guard(call.place(), pattern::compile);
    return Optional.of(pattern);
  }

  static Term bind(Invocation call) {
    WorkLimit limit = WorkLimit.none();
    Term pattern =
        textOf(call)
            .map(
                COMPILED,
                text ->
                    Problem.BAD_VALUE.guard(call.place(), patternOf(call, (String) text)::compile));
    return call.use()
        .asText(call.get(0))
        .combine(
            pattern,
            SqlType.BOOLEAN,
            (text, matcher) -> ((TextMatcher) matcher).matches((String) text, limit));
  }

  private static Term textOf(Invocation call) {
    if (call.name().equals(Call.CONTAINS)) {
      call.takes(2, 2, "CONTAINS('disk full') or CONTAINS(path, 'png')");
    } else if (call.name().equals(Call.REGEXP_LIKE)) {
      call.takes(2, 2, "regexp_like(path, '\\.png$')");
    }
    return call.use().asText(call.get(1));
  }

  private static TextPattern patternOf(Invocation call, String text) {
    String escape =
        call.arguments().size() > 2 ? call.constantText(2, "LIKE '100!%' ESCAPE '!'") : "";
    return new TextPattern(requireNonNull(KINDS.get(call.name())), text, escape);
  }
}
