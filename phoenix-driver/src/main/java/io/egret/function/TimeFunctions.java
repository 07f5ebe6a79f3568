package io.egret.function;

import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Problem;
import io.egret.time.Micros;
import io.egret.time.Width;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;

/** Functions of times, in the connection's zone. */
final class TimeFunctions {
  /** Phoenix's functions that read a calendar, which for them is always that of UTC. */
  static final Set<String> ON_WALL_CLOCK =
      Set.of(
          "year",
          "month",
          "week",
          "dayofyear",
          "dayofmonth",
          "dayofweek",
          "hour",
          "minute",
          "second",
          "to_char",
          "trunc",
          "floor",
          "ceil",
          "round");

  private static final double DAY_MICROS = 86_400.0 * Micros.PER_SECOND;

  private TimeFunctions() {}

  static Term now(Invocation call) {
    return Term.constant(SqlType.TIMESTAMP, call.takes(0, 0, "now()").now());
  }

  static Term epochMicros(Invocation call) {
    Term time = call.use().asTime(call.takes(1, 1, "epoch_us(_time)").get(0));
    return time.map(SqlType.BIGINT, value -> Micros.of((Instant) value));
  }

  /** ISO text as everywhere in Egret; text with a format by Phoenix, by default in our zone. */
  static Term toTime(Invocation call) {
    return switch (call.arguments().size()) {
      case 1 -> call.use().asTime(call.get(0));
      case 2 ->
          Functions.inPhoenix(
              call.with(
                  List.of(
                      call.get(0),
                      call.get(1),
                      Value.constant(TimeZone.getTimeZone(call.zone()).getID()))));
      default -> Functions.inPhoenix(call);
    };
  }

  /** Calls Phoenix with the time that shows in UTC what the real one shows in the zone. */
  static Term onWallClock(Invocation call) {
    List<Value> arguments = new ArrayList<>();
    for (Term term : Functions.phoenixArguments(call)) {
      arguments.add(Value.of(sameClock(term, call.zone(), ZoneOffset.UTC)));
    }
    return sameClock(Functions.inPhoenix(call.with(arguments)), ZoneOffset.UTC, call.zone());
  }

  /** A time plus or minus a width or, as in Phoenix, a number of days; or the days between two. */
  static Term shift(Invocation call, int sign) {
    Use use = call.use();
    boolean swapped =
        sign > 0 && (call.get(0).is(Functions.WIDTH) || call.get(1).is(SqlType.TIMESTAMP));
    Value start = call.get(swapped ? 1 : 0);
    Value amount = call.get(swapped ? 0 : 1);
    if (start.is(Functions.WIDTH) || (sign > 0 && amount.is(SqlType.TIMESTAMP))) {
      throw Problem.TYPE_MISMATCH.at(
          call.place(), call.place().excerpt() + " is no time; write one like now() - 15m");
    }
    Term time = use.asTime(start);
    if (amount.is(SqlType.TIMESTAMP)) {
      return time.combine(
          amount.term(),
          SqlType.DOUBLE,
          (end, begin) -> (Micros.of((Instant) end) - Micros.of((Instant) begin)) / DAY_MICROS);
    }
    if (amount.term().isConstant() && amount.term().value() instanceof Width width) {
      return time.map(
          SqlType.TIMESTAMP,
          value -> plus(((Instant) value).atZone(call.zone()), sign, width).toInstant());
    }
    return time.combine(
        use.asNumber(amount),
        SqlType.TIMESTAMP,
        (value, days) ->
            ((Instant) value)
                .plus(
                    Math.round(sign * ((Number) days).doubleValue() * DAY_MICROS),
                    ChronoUnit.MICROS));
  }

  private static ZonedDateTime plus(ZonedDateTime time, int sign, Width width) {
    long count = sign * width.count();
    return switch (width.unit()) {
      case DAY -> time.plusDays(count);
      case WEEK -> time.plusWeeks(count);
      case MONTH -> time.plusMonths(count);
      case YEAR -> time.plusYears(count);
      default -> time.plus(sign * width.nominalMicros(), ChronoUnit.MICROS);
    };
  }

  private static Term sameClock(Term term, ZoneId from, ZoneId to) {
    return term.type().equals(SqlType.TIMESTAMP)
        ? term.map(
            SqlType.TIMESTAMP,
            time -> ((Instant) time).atZone(from).withZoneSameLocal(to).toInstant())
        : term;
  }
}
