package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Form;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.postgres.PgType;
import io.egret.sql.Expr;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The scalar functions that the analyzer rewrites into other expressions, because their argument
 * types alone do not determine them. Examples are {@code coalesce} and {@code now}.
 */
public final class SpecialFunctions {
  /** Its help is like that of the engine's functions, and starts with its name. */
  public record Special(
      String family, String help, List<String> synonyms, Function<Invocation, Value> binder) {
    String name() {
      return help.substring(0, help.indexOf('('));
    }

    public List<String> names() {
      return Stream.concat(Stream.of(name()), synonyms.stream()).toList();
    }
  }

  public static final List<Special> ALL =
      List.of(
          new Special(
              "Choice",
              "coalesce(a, b, ...): the first value that is not NULL",
              List.of(),
              SpecialFunctions::coalesce),
          new Special(
              "Choice",
              "nullif(a, b): NULL if they are equal, else a",
              List.of(),
              SpecialFunctions::nullIf),
          new Special(
              "Text",
              "format('%s took %.1f s', a, b): the pattern with the values in its places, which may also be {} or {:.1f}; a NULL adds nothing",
              List.of("printf"),
              Formats::bind),
          new Special(
              "Text",
              "len(x): the length of a text or an array",
              List.of(),
              SpecialFunctions::length),
          new Special(
              "Conversion",
              "json_build_object('name', value, ...): the text of a JSON object",
              List.of(),
              SpecialFunctions::jsonObject),
          new Special(
              "PostgreSQL",
              "pg_typeof(x): the name of its type",
              List.of(),
              call -> Value.constant(call.takes(1, 1, "pg_typeof(x)").get(0).pgType().sqlName())),
          new Special(
              "Times",
              "now(): the time at which the statement started; also current_timestamp",
              List.of("current_timestamp", "current_date", "current_time"),
              call -> now(call.takes(0, 0, "now()").coercions())),
          new Special(
              "Times",
              "date_part('hour', time): a part of a time or an interval, also written extract(hour FROM time); dow is 0 for Sunday, and epoch gives seconds",
              List.of("datepart"),
              DateParts::bind),
          new Special(
              "Times",
              "age(later, earlier): the interval between them in months, days and less",
              List.of(),
              SpecialFunctions::age),
          new Special(
              "Times",
              "timezone(zone, time): the same as time AT TIME ZONE zone",
              List.of(),
              SpecialFunctions::atZone));

  private static final Map<String, Special> BY_NAME =
      ALL.stream()
          .flatMap(special -> special.names().stream().map(name -> Map.entry(name, special)))
          .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private SpecialFunctions() {}

  static Optional<Value> bind(Invocation call) {
    return Optional.ofNullable(BY_NAME.get(call.name()))
        .map(special -> special.binder().apply(call));
  }

  /** The value of a bare word such as {@code current_date}. */
  public static Optional<Value> keyword(Expr.Name name, Coercions coercions) {
    return Optional.ofNullable(
        switch (name.quoted() ? "" : name.dotted().toLowerCase(Locale.ROOT)) {
          case "current_timestamp", "localtimestamp" -> now(coercions);
          case "current_date" -> Value.of(coercions.as(Type.DATE, now(coercions)));
          case "current_time", "localtime" -> Value.of(coercions.as(Type.TIME, now(coercions)));
          default -> null;
        });
  }

  private static Value now(Coercions coercions) {
    return Value.constant(coercions.execution().now());
  }

  private static Value coalesce(Invocation call) {
    List<Expression> values =
        call.coercions().alike(call.takes(1, Integer.MAX_VALUE, "coalesce(x, 0)").arguments());
    return Value.of(call.coercions().folded(new Expression.SpecialForm(Form.COALESCE, values)))
        .oneOf(call.arguments());
  }

  private static Value nullIf(Invocation call) {
    Value value = call.takes(2, 2, "nullif(x, 0)").get(0);
    Expression equal =
        new Comparisons(call.coercions()).compare(value, ComparisonOperator.EQUAL, call.get(1));
    return Value.of(
        call.coercions()
            .folded(
                Expressions.caseOf(equal, Expressions.nullOf(value.type()), value.expression())));
  }

  private static Value jsonObject(Invocation call) {
    if (call.arguments().size() % 2 != 0) {
      throw call.wrongCount("json_build_object('name', value)");
    }
    Coercions coercions = call.coercions();
    List<Expression> parts = new ArrayList<>(List.of(Expressions.constant("{")));
    for (int i = 0; i < call.arguments().size(); i++) {
      Value value = call.get(i);
      boolean isKey = i % 2 == 0;
      if (value.type().isArray()) {
        throw SqlErrorCode.UNSUPPORTED.at(
            call.location(), "json_build_object takes no arrays; use array_to_string");
      }
      boolean isBare =
          !isKey
              && (value.type().isNumber()
                  || value.is(Type.BOOLEAN)
                  || value.pgType() == PgType.JSON);
      Expression text =
          isBare
              ? coercions.asText(Value.of(value.expression()))
              : coercions.call("$json_string", coercions.asText(value));
      parts.add(Expressions.constant(i == 0 ? "" : isKey ? ", " : " : "));
      parts.add(
          coercions.folded(
              Expressions.coalesce(text, Expressions.constant(isKey ? "\"\"" : "null"))));
    }
    parts.add(Expressions.constant("}"));
    return Value.of(coercions.call("concat", parts.toArray(Expression[]::new))).as(PgType.JSON);
  }

  private static Value length(Invocation call) {
    Value value = call.takes(1, 1, "len(x)").get(0);
    Coercions coercions = call.coercions();
    return Value.of(
        value.type().isArray()
            ? coercions.call("array_length", value.expression())
            : coercions.call("length", coercions.asText(value)));
  }

  private static Value age(Invocation call) {
    Coercions coercions = call.takes(1, 2, "age(now(), born)").coercions();
    Value later =
        call.arguments().size() == 2
            ? call.get(0)
            : Value.of(coercions.as(Type.DATE, now(coercions)));
    return new TimeArithmetic(coercions).age(later, call.get(call.arguments().size() - 1));
  }

  /** An instant becomes what a clock in the zone shows, and such a reading becomes an instant. */
  private static Value atZone(Invocation call) {
    Coercions coercions = call.takes(2, 2, "_time AT TIME ZONE 'Europe/Paris'").coercions();
    Expression zone = coercions.asText(call.get(0));
    Expression own = Expressions.constant(coercions.execution().zone().getId());
    Expression time = coercions.asTime(call.get(1));
    return call.get(1).kind() == Value.Plain.WALL_CLOCK
        ? Value.of(coercions.call("$shift_zone", time, own, zone))
        : Value.of(coercions.call("$shift_zone", time, zone, own)).as(Value.Plain.WALL_CLOCK);
  }
}
