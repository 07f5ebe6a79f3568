package io.egret.analyzer.scalar;

import com.google.common.base.Preconditions;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Binds {@code format} and {@code printf}, by turning the constant pattern into a concatenation.
 */
final class Formats {
  private static final String EXAMPLE = "format('%s took %.1f s', name, seconds)";

  /** C's {@code %-8.2f}, or Python's {@code {:8.2f}}. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?<escape>%%|\\{\\{|}})|%(?<c>[-0]?\\d{0,3}(?:\\.\\d\\d?)?[sdif])|\\{(?::(?<python>0?\\d{0,3}(?:\\.\\d\\d?)?[sdf]))?}");

  private static final Pattern SPECIFIER =
      Pattern.compile("(?<flag>[-0]?)(?<width>\\d*)(?:\\.(?<places>\\d+))?(?<type>.)");
  private static final int DEFAULT_PLACES = 6;

  private Formats() {}

  static Value bind(Invocation call) {
    String pattern = call.takes(1, Integer.MAX_VALUE, EXAMPLE).constantText(0, EXAMPLE);
    List<Expression> parts = new ArrayList<>();
    Matcher found = PLACEHOLDER.matcher(pattern);
    int end = 0;
    int used = 0;
    for (; found.find(); end = found.end()) {
      parts.add(Expressions.constant(pattern.substring(end, found.start())));
      if (found.group("escape") != null) {
        parts.add(Expressions.constant(found.group().substring(1)));
      } else if (++used < call.arguments().size()) {
        String specifier =
            Stream.of(found.group("c"), found.group("python"), "s")
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        parts.add(format(call.get(used), specifier, call.coercions()));
      }
    }
    if (used != call.arguments().size() - 1) {
      throw SqlErrorCode.BAD_VALUE.at(
          call.location(),
          "The pattern has %d places for values, not %d; a place is like %%s, %%5d, %%.2f, {} or {:.2f}"
              .formatted(used, call.arguments().size() - 1));
    }
    parts.add(Expressions.constant(pattern.substring(end)));
    return Value.of(call.coercions().call("concat", parts.toArray(Expression[]::new)));
  }

  private static Expression format(Value value, String specifier, Coercions coercions) {
    Matcher parts = SPECIFIER.matcher(specifier);
    Preconditions.checkState(parts.matches());
    long width = parts.group("width").isEmpty() ? 0 : Long.parseLong(parts.group("width"));
    Expression text;
    if (parts.group("type").equals("s")) {
      text = coercions.asText(value);
      if (parts.group("places") != null) {
        text =
            coercions.call(
                "left", text, Expressions.constant(Long.parseLong(parts.group("places"))));
      }
    } else {
      int places =
          !parts.group("type").equals("f")
              ? 0
              : parts.group("places") == null
                  ? DEFAULT_PLACES
                  : Integer.parseInt(parts.group("places"));
      String fraction = places == 0 ? "" : "." + "0".repeat(places);
      int digits = parts.group("flag").equals("0") ? (int) width - fraction.length() : 1;
      // The minus sign takes the place of a digit.
      String java = "0".repeat(Math.max(1, digits)) + fraction;
      Expression number = coercions.asNumber(value);
      text =
          Expressions.caseOf(
              new Comparisons(coercions)
                  .compare(Value.of(number), ComparisonOperator.LESS, Value.constant(0L)),
              coercions.call(
                  "to_char",
                  number,
                  Expressions.constant("FM" + java.substring(digits > 1 ? 1 : 0))),
              coercions.call("to_char", number, Expressions.constant("FM" + java)));
    }
    return width == 0
        ? text
        : coercions.call(
            parts.group("flag").equals("-") ? "rpad" : "lpad",
            text,
            coercions.call(
                "greatest", coercions.call("length", text), Expressions.constant(width)));
  }
}
