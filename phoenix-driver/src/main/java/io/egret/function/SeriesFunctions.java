package io.egret.function;

import static java.util.Objects.requireNonNull;

import io.egret.query.Aggregate;
import io.egret.query.TypedColumn;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.series.SeriesFunction;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.time.Width;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions that run along a series: their names, arguments and types. */
public final class SeriesFunctions {
  public static final String DELTA = "delta";
  public static final String INCREASE = "increase";
  public static final String RATE = "rate";
  static final String MOVING_AVG = "moving_avg";

  private static final Map<String, Function<Invocation, Supplier<SeriesFunction>>> STARTS =
      Map.of(
          DELTA,
          SeriesFunctions::delta,
          INCREASE,
          call -> () -> SeriesFunction.increase(tolerance(call)),
          RATE,
          call -> () -> SeriesFunction.rate(tolerance(call)),
          MOVING_AVG,
          SeriesFunctions::movingAverage,
          "ema",
          call -> () -> SeriesFunction.ema(count(call.takes(2, 2, "ema(x, 20)"), 1, "ema(x, 20)")),
          "macd",
          call -> () -> SeriesFunction.macd(period(call, 1), period(call, 2)),
          "macd_signal",
          call ->
              () -> SeriesFunction.macdSignal(period(call, 1), period(call, 2), period(call, 3)),
          "macd_histogram",
          call ->
              () ->
                  SeriesFunction.macdHistogram(period(call, 1), period(call, 2), period(call, 3)));

  private static final List<Long> MACD_PERIODS = List.of(12L, 26L, 9L);

  /**
   * A call, ready to run.
   *
   * @param argument gives numbers
   * @param start makes the state of one series
   */
  public record Bound(SqlType type, Term argument, Supplier<SeriesFunction> start, Place place) {
    /** A result as a value of the call's type. */
    public @Nullable Object typed(@Nullable Number result) {
      if (result == null) {
        return null;
      }
      return type.equals(SqlType.BIGINT)
          ? (Object) Numbers.whole(result, place)
          : SqlType.widen(result);
    }
  }

  private SeriesFunctions() {}

  public static boolean isSeries(Expr expr) {
    return expr instanceof Expr.Call call && STARTS.containsKey(call.name());
  }

  /** Whether it needs just the previous value, which may lie before the time range. */
  public static boolean looksBack(Expr expr) {
    return expr.isCallOf(DELTA) || expr.isCallOf(INCREASE) || expr.isCallOf(RATE);
  }

  /** Binds a call that has no OVER among its arguments. */
  public static Bound bind(Invocation call) {
    Supplier<SeriesFunction> start = requireNonNull(STARTS.get(call.name())).apply(call);
    Problem.BAD_VALUE.guard(call.place(), start::get);
    Term argument = call.use().asNumber(call.get(0));
    boolean keepsType = call.name().equals(DELTA) || call.name().equals(INCREASE);
    return new Bound(keepsType ? argument.type() : SqlType.DOUBLE, argument, start, call.place());
  }

  /** The sum of the call over a column, if the store has an aggregate for it. */
  public static Optional<Aggregate> sumInStore(Invocation call, TypedColumn column) {
    return switch (call.name()) {
      case DELTA -> Optional.of(new Aggregate(Aggregate.Step.DELTA, column));
      case INCREASE -> Optional.of(new Aggregate(Aggregate.Step.INCREASE, column, tolerance(call)));
      default -> Optional.empty();
    };
  }

  /** The greatest drop that {@code increase} or {@code rate} does not take for a restart. */
  private static double tolerance(Invocation call) {
    String example = call.name() + "(x) or " + call.name() + "(x, 0.5)";
    return call.takes(1, 2, example).arguments().size() == 1
        ? 0
        : call.constantNumber(1, example).doubleValue();
  }

  static Set<String> names() {
    return STARTS.keySet();
  }

  private static Supplier<SeriesFunction> delta(Invocation call) {
    call.takes(1, 1, "delta(x)");
    return SeriesFunction::delta;
  }

  private static Supplier<SeriesFunction> movingAverage(Invocation call) {
    String example = "moving_avg(x, 20) or moving_avg(x, 5m)";
    return call.takes(2, 2, example).get(1).type().isNumber()
        ? () -> SeriesFunction.movingAverage(count(call, 1, example))
        : () -> SeriesFunction.movingAverage(Width.parse(call.constantText(1, example)));
  }

  private static long period(Invocation call, int position) {
    String example = call.name() + "(x) or " + call.name() + "(x, 12, 26, 9)";
    boolean isGiven = position < call.arguments().size();
    call.takes(call.arguments().size() == 2 ? 3 : 1, 4, example);
    return isGiven ? count(call, position, example) : MACD_PERIODS.get(position - 1);
  }

  private static long count(Invocation call, int position, String example) {
    if (Numbers.asField(call.constantNumber(position, example)) instanceof Long count) {
      return count;
    }
    throw Problem.BAD_VALUE.at(
        call.place(), call.place().excerpt() + " needs a whole number of values, as in " + example);
  }
}
