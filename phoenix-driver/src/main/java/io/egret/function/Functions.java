package io.egret.function;

import java.util.SortedSet;

import io.egret.phoenix.Operators;
import io.egret.phoenix.PhoenixFunctions;
import io.egret.query.Comparison;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr.Call;
import io.egret.sql.Nearest;
import io.egret.sql.Problem;
import io.egret.sql.SqlError;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The scalar functions and operators by name. A name that is not here is Phoenix's. */
public final class Functions {
  /** The type of a literal such as {@code 15m}, which is an argument and never a result. */
  public static final SqlType WIDTH = new SqlType("width", Types.OTHER);

  private static final Set<String> TAKE_WIDTHS =
      Set.of("+", "-", Buckets.FUNCTION, Buckets.GROUPING, SeriesFunctions.MOVING_AVG);
  private static final Map<String, Function<Invocation, Value>> OWN = new HashMap<>();

  static {
    for (Comparison comparison : Comparison.values()) {
      plain(
          comparison.symbol(),
          call -> Predicates.compare(call.get(0), comparison, call.get(1), call.use()));
    }
    for (Arithmetic operator : Arithmetic.values()) {
      plain(operator.symbol(), operator::bind);
    }
    plain(Call.AND, call -> Operators.and(Predicates.conditions(call)));
    plain(Call.OR, call -> Operators.or(Predicates.conditions(call)));
    plain(Call.NOT, call -> Operators.not(Predicates.conditions(call).get(0)));
    plain(Call.IS_NULL, call -> Operators.isNull(call.get(0).term()));
    plain(Call.IN, Predicates::in);
    Patterns.KINDS.keySet().forEach(name -> plain(name, Patterns::bind));
    plain("as_number", call -> call.use().asNumber(call.takes(1, 1, "as_number(x)").get(0)));
    OWN.put("json_field", TextFields::json);
    OWN.put("kv_field", TextFields::pair);
    OWN.put("regex_field", TextFields::regex);
    plain(Call.CAST, Cast::bind);
    plain(
        "||",
        call -> Operators.concatenate(call.arguments().stream().map(call.use()::asText).toList()));
    List.of("now", "current_date", "current_time").forEach(name -> plain(name, TimeFunctions::now));
    plain("epoch_us", TimeFunctions::epochMicros);
    plain(Buckets.FUNCTION, Buckets::bind);
    plain(
        "to_number",
        call -> call.arguments().size() == 1 ? call.use().asNumber(call.get(0)) : inPhoenix(call));
    plain("to_date", TimeFunctions::toTime);
    plain("to_timestamp", TimeFunctions::toTime);
    TimeFunctions.ON_WALL_CLOCK.forEach(name -> plain(name, TimeFunctions::onWallClock));
    OWN.put(Call.CASE, Choices::choose);
    OWN.put("coalesce", Choices::coalesce);
    OWN.put("nullif", Choices::nullIf);
  }

  private Functions() {}

  public static Value bind(Invocation call) {
    Function<Invocation, Value> own = OWN.get(call.name());
    return own == null ? Value.of(inPhoenix(call)) : own.apply(call);
  }

  public static boolean takesWidth(String name) {
    return TAKE_WIDTHS.contains(name);
  }

  static boolean isOwn(String name) {
    return OWN.containsKey(name);
  }

  static Term inPhoenix(Invocation call) {
    return call.phoenix()
        .call(call.name(), phoenixArguments(call), call.place())
        .orElseThrow(() -> unknown(call));
  }

  /** The arguments, each read as a type that Phoenix's function takes there. */
  static List<Term> phoenixArguments(Invocation call) {
    List<Term> terms = new ArrayList<>();
    for (Value argument : call.arguments()) {
      List<SqlType> accepted =
          PhoenixFunctions.accepted(call.name(), call.arguments().size(), terms.size());
      terms.add(fit(argument, accepted, call.use()));
    }
    return terms;
  }

  private static Term fit(Value argument, List<SqlType> accepted, Use use) {
    boolean takesNumber = accepted.contains(SqlType.DECIMAL) && argument.type().isNumber();
    if (takesNumber || accepted.contains(argument.type())) {
      return argument.term();
    }
    return Stream.of(
            SqlType.DECIMAL, SqlType.DOUBLE, SqlType.BIGINT, SqlType.VARCHAR, SqlType.TIMESTAMP)
        .filter(accepted::contains)
        .findFirst()
        .map(type -> use.as(type, argument))
        .orElse(argument.term());
  }

  /** Every function that a query can call, in lower case. */
  public static SortedSet<String> names() {
    SortedSet<String> known = new TreeSet<>(PhoenixFunctions.names());
    known.addAll(OWN.keySet());
    known.addAll(Aggregates.names());
    known.addAll(SeriesFunctions.names());
    known.addAll(FillMethod.names());
    known.removeIf(name -> !Character.isLowerCase(name.charAt(0)));
    return known;
  }

  private static SqlError unknown(Invocation call) {
    Set<String> known = names();
    return Problem.UNKNOWN_FUNCTION.at(
        call.place(),
        known.contains(call.name())
            ? call.place().excerpt() + " has the wrong number of arguments"
            : "There is no function " + call.name() + Nearest.hint(call.name(), known));
  }

  private static void plain(String name, Function<Invocation, Term> function) {
    OWN.put(name, function.andThen(Value::of));
  }
}
