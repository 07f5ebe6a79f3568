package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Coercions;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.Interval;
import io.egret.engine.function.TimeFunctions;
import io.egret.sql.Expr;
import io.egret.sql.SourceLocation;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlErrorCode;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/**
 * Binds {@code time_bucket(width, time [, zone])} and its short form {@code time(width [, zone])}.
 */
public final class Buckets {
  public static final String FUNCTION = "time_bucket";
  public static final String GROUPING = "time";

  private static final String EXAMPLE =
      "time(5m), time(5, 'm') or time_bucket('1d', _time, 'Europe/Paris')";

  private Buckets() {}

  /** Whether it is {@code time(...)} or {@code (5, 'm')}. */
  public static boolean isShortForm(Expr expr) {
    return expr.isCallOf(GROUPING)
        || (expr.isCallOf(Expr.Call.ROW)
            && expr.arguments().size() > 1
            && expr.arguments().get(1) instanceof Expr.Literal unit
            && unit.value() instanceof String);
  }

  /** Spells {@code time(5m)}, {@code time(5, 'm')} or {@code (5, 'm')} as a {@code time_bucket}. */
  public static Expr.Call spellOut(Expr shortForm, Expr time) {
    List<Expr> arguments = new ArrayList<>(shortForm.arguments());
    if (arguments.size() > 1
        && arguments.get(0) instanceof Expr.Literal count
        && count.value() instanceof Number) {
      Expr unit = arguments.remove(1);
      arguments.set(0, new Expr.Call("||", List.of(count, unit), shortForm.location()));
    }
    arguments.add(Math.min(1, arguments.size()), time);
    return new Expr.Call(FUNCTION, arguments, shortForm.location());
  }

  public static TimeBuckets of(Invocation call, boolean closedRight) {
    String typed = call.takes(2, 3, EXAMPLE).constantText(0, EXAMPLE);
    // TimescaleDB takes any interval, and Grafana sends it one like '300.000s'.
    String width =
        typed.contains(".") || typed.contains(":")
            ? Interval.parse(typed)
                .flatMap(
                    interval -> SqlErrorCode.BAD_VALUE.guard(call.location(), interval::toWidth))
                .map(Width::toString)
                .orElse(typed)
            : typed;
    ZoneId zone =
        call.arguments().size() == 2
            ? call.coercions().execution().zone()
            : zone(call.constantText(2, EXAMPLE), call.location());
    return call.coercions().guard(() -> TimeFunctions.bucketsOf(width, zone, closedRight));
  }

  public static Expression startOf(TimeBuckets buckets, Expression time, Coercions coercions) {
    return call(buckets.closedRight() ? "$time_bucket_right" : FUNCTION, buckets, time, coercions);
  }

  /** The length of the bucket that has this label. */
  public static Expression secondsOf(TimeBuckets buckets, Expression label, Coercions coercions) {
    return call("$bucket_seconds", buckets, label, coercions);
  }

  private static Expression call(
      String name, TimeBuckets buckets, Expression time, Coercions coercions) {
    return coercions.call(
        name,
        Expressions.constant(buckets.width().toString()),
        time,
        Expressions.constant(buckets.zone().getId()));
  }

  private static ZoneId zone(String name, SourceLocation location) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw SqlErrorCode.BAD_VALUE.at(
          location,
          "There is no zone '"
              + name
              + "'"
              + SpellingSuggestions.hint(name, new TreeSet<>(ZoneId.getAvailableZoneIds())));
    }
  }
}
