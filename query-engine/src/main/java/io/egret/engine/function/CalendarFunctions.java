package io.egret.engine.function;

import static io.egret.engine.function.kernel.Kernels.asLongs;
import static io.egret.engine.function.kernel.Kernels.mapLongs;
import static io.egret.engine.vector.Type.BIGINT;
import static io.egret.engine.vector.Type.TIMESTAMP;

import io.egret.engine.function.kernel.FunctionRegistry;
import io.egret.engine.function.kernel.Kernels;
import io.egret.engine.function.kernel.ScalarFunction.Kernel;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Type;
import io.egret.time.Micros;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** The parts of a time, as the clock and calendar of the query's zone show them. */
final class CalendarFunctions {
  private CalendarFunctions() {}

  static void declare(FunctionRegistry registry) {
    ofDate(registry, "year", "the year", ChronoField.YEAR);
    ofDate(registry, "quarter", "the quarter, from 1 to 4", IsoFields.QUARTER_OF_YEAR);
    ofDate(registry, "month", "the month, from 1 to 12", ChronoField.MONTH_OF_YEAR);
    ofDate(registry, "week", "the ISO week, from 1 to 53", IsoFields.WEEK_OF_WEEK_BASED_YEAR)
        .synonyms("weekofyear");
    ofDate(registry, "dayofyear", "the day, from 1 to 366", ChronoField.DAY_OF_YEAR);
    ofDate(registry, "dayofmonth", "the day, from 1 to 31", ChronoField.DAY_OF_MONTH)
        .synonyms("day");
    ofDate(registry, "dayofweek", "the day, from 1 for Monday to 7", ChronoField.DAY_OF_WEEK)
        .synonyms("isodow");
    ofDate(registry, "isoyear", "the year that the ISO week belongs to", IsoFields.WEEK_BASED_YEAR);
    ofClock(registry, "hour", ZoneClock.HOUR, 24);
    ofClock(registry, "millisecond", 1_000, 60_000);
    ofClock(registry, "microsecond", 1, 60 * Micros.PER_SECOND);
    ofClock(registry, "minute", ZoneClock.MINUTE, 60);
    ofClock(registry, "second", Micros.PER_SECOND, 60);
  }

  private static FunctionRegistry.Declaration ofDate(
      FunctionRegistry registry, String name, String meaning, TemporalField field) {
    return registry
        .function(name, name + "(time): " + meaning)
        .bound(
            List.of(TIMESTAMP),
            BIGINT,
            call ->
                part(
                    call.zone(),
                    Micros.PER_DAY,
                    BIGINT,
                    day -> LocalDate.ofEpochDay(day).getLong(field)));
  }

  private static void ofClock(FunctionRegistry registry, String name, long unit, long count) {
    registry
        .function(name, "%s(time): the %s, from 0 to %d".formatted(name, name, count - 1))
        .bound(
            List.of(TIMESTAMP),
            BIGINT,
            call -> part(call.zone(), unit, BIGINT, units -> Math.floorMod(units, count)))
        .kernel(
            List.of(Type.TIME),
            BIGINT,
            (arguments, size) -> mapLongs(size, row -> asLongs(arguments[0])[row] / unit % count));
  }

  /** A part is the same all through a unit, so sorted times need it once for each run. */
  static Kernel part(ZoneId zone, long unit, Type type, LongUnaryOperator ofUnitsSince1970) {
    BucketCursor cursor = BucketCursor.onWallClock(zone, unit);
    ZoneClock clock = new ZoneClock(zone);
    return (arguments, size) -> {
      LongVector times = (LongVector) arguments[0];
      RunVector runs = cursor.labelRuns(times);
      long[] distinct = asLongs(runs == null ? times : runs.base());
      LongVector parts =
          Kernels.map(
              type,
              distinct.length,
              i -> ofUnitsSince1970.applyAsLong(Math.floorDiv(clock.toLocal(distinct[i]), unit)));
      return runs == null ? parts : runs.withBase(parts);
    };
  }
}
