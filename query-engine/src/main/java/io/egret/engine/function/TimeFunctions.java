package io.egret.engine.function;

import static io.egret.engine.function.kernel.Kernels.asLongs;
import static io.egret.engine.function.kernel.Kernels.checked;
import static io.egret.engine.function.kernel.Kernels.mapTimes;
import static io.egret.engine.vector.Type.BIGINT;
import static io.egret.engine.vector.Type.DOUBLE;
import static io.egret.engine.vector.Type.TIMESTAMP;
import static io.egret.engine.vector.Type.VARCHAR;

import io.egret.engine.ErrorCode;
import io.egret.engine.function.kernel.Binding;
import io.egret.engine.function.kernel.FunctionRegistry;
import io.egret.engine.function.kernel.Kernels;
import io.egret.engine.function.kernel.PatternArgument;
import io.egret.engine.function.kernel.ScalarFunction.Implementation;
import io.egret.engine.function.kernel.ScalarFunction.Kernel;
import io.egret.engine.function.kernel.ScalarFunction.Trait;
import io.egret.engine.vector.DoubleVector;
import io.egret.engine.vector.LongVector;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/** Time buckets, rounding of times, and time arithmetic, in the query's zone. */
public final class TimeFunctions {
  private TimeFunctions() {}

  /** The buckets of a width such as {@code 5m}. Any other text is an error. */
  public static TimeBuckets bucketsOf(String width, ZoneId zone, boolean closedRight) {
    return new TimeBuckets(checked(() -> Width.parse(width)), zone, closedRight);
  }

  /** The zone with this name. An unknown one is an error. */
  public static ZoneId zoneNamed(String name) {
    try {
      return ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      String city =
          "/"
              + name.substring(name.lastIndexOf('/') + 1)
                  .replace(' ', '_')
                  .toLowerCase(Locale.ROOT);
      String hint =
          ZoneId.getAvailableZoneIds().stream()
              .filter(id -> ("/" + id.toLowerCase(Locale.ROOT)).endsWith(city))
              .min(Comparator.naturalOrder())
              .map(id -> "the nearest name is " + id)
              .orElse("write one like 'Europe/Paris' or '+02:00'");
      throw ErrorCode.BAD_VALUE.error("There is no zone '" + name + "'; " + hint);
    }
  }

  static void declare(FunctionRegistry registry) {
    registry
        .function(
            "time_bucket",
            "time_bucket('5m', time [, zone]): the start of the time's bucket",
            Trait.MONOTONIC)
        .bound(List.of(VARCHAR, TIMESTAMP), TIMESTAMP, call -> bucket(call, false))
        .bound(List.of(VARCHAR, TIMESTAMP, VARCHAR), TIMESTAMP, call -> bucket(call, false));
    registry
        .function(
            "$time_bucket_right",
            "time(5m) CLOSED RIGHT: the start of a bucket that holds its end",
            Trait.MONOTONIC)
        .bound(List.of(VARCHAR, TIMESTAMP), TIMESTAMP, call -> bucket(call, true))
        .bound(List.of(VARCHAR, TIMESTAMP, VARCHAR), TIMESTAMP, call -> bucket(call, true));
    registry
        .function(
            "$epoch_bucket",
            "$epoch_bucket(time, microseconds): the start of a bucket that counts from 1970",
            Trait.MONOTONIC)
        .bound(
            List.of(TIMESTAMP, BIGINT),
            TIMESTAMP,
            call ->
                labels(cursorOf("microsecond", call.constant(1, Long.class), ZoneOffset.UTC), 0));
    registry
        .function("$bucket_seconds", "$bucket_seconds('1d', label, zone): the length of a bucket")
        .bound(List.of(VARCHAR, TIMESTAMP, VARCHAR), DOUBLE, TimeFunctions::bucketSeconds);
    registry
        .function(
            "date_trunc",
            "date_trunc('hour', time): the start of the time's hour, day, week or other unit",
            Trait.MONOTONIC)
        .bound(
            List.of(VARCHAR, TIMESTAMP),
            TIMESTAMP,
            call -> labels(cursorOf(call.constant(0, String.class), 1, call.zone()), 1));

    rounding(registry, "trunc", "the start of the time's unit", cursor -> labels(cursor, 0));
    rounding(registry, "floor", "the start of the time's unit", cursor -> labels(cursor, 0));
    rounding(
        registry,
        "ceil",
        "the first start of a unit at or after the time",
        cursor -> each(cursor::ceiling));
    rounding(registry, "round", "the nearest start of a unit", cursor -> each(cursor::nearest));
    registry
        .function(
            "$shift_zone",
            "time AT TIME ZONE zone: the time that reads in the third zone as the first does in the second")
        .bound(List.of(TIMESTAMP, VARCHAR, VARCHAR), TIMESTAMP, TimeFunctions::shiftZone);
    registry
        .function("epoch", "epoch(time): the seconds since 1970", Trait.MONOTONIC)
        .kernel(
            List.of(TIMESTAMP),
            DOUBLE,
            (arguments, size) ->
                Kernels.mapDoubles(
                    size, row -> (double) asLongs(arguments[0])[row] / Micros.PER_SECOND));
    registry
        .function("epoch_ms", "epoch_ms(time): the milliseconds since 1970", Trait.MONOTONIC)
        .kernel(
            List.of(TIMESTAMP),
            BIGINT,
            (arguments, size) ->
                Kernels.mapLongs(size, row -> Math.floorDiv(asLongs(arguments[0])[row], 1_000)));
    registry
        .function("epoch_ms", "epoch_ms(milliseconds): the time so long after 1970")
        .kernel(
            List.of(BIGINT),
            TIMESTAMP,
            (arguments, size) ->
                mapTimes(size, row -> Math.multiplyExact(asLongs(arguments[0])[row], 1_000)));

    registry
        .function("epoch_us", "epoch_us(time): the microseconds since 1970", Trait.MONOTONIC)
        .kernel(
            List.of(TIMESTAMP),
            BIGINT,
            (arguments, size) -> new LongVector(BIGINT, asLongs(arguments[0]), null));
  }

  private static void rounding(
      FunctionRegistry registry,
      String name,
      String meaning,
      Function<BucketCursor, Kernel> kernel) {
    Implementation implementation =
        call -> {
          long count = call.function().takes(3) ? call.constant(2, Long.class) : 1;
          return kernel.apply(cursorOf(call.constant(1, String.class), count, call.zone()));
        };
    registry
        .function(name, name + "(time, 'HOUR' [, multiplier]): " + meaning, Trait.MONOTONIC)
        .bound(List.of(TIMESTAMP, VARCHAR), TIMESTAMP, implementation)
        .bound(List.of(TIMESTAMP, VARCHAR, BIGINT), TIMESTAMP, implementation);
  }

  private static Kernel bucket(Binding call, boolean closedRight) {
    ZoneId zone =
        call.function().takes(3) ? zoneNamed(call.constant(2, String.class)) : call.zone();
    return labels(BucketCursor.of(bucketsOf(call.constant(0, String.class), zone, closedRight)), 1);
  }

  private static Kernel bucketSeconds(Binding call) {
    BucketCursor cursor =
        BucketCursor.of(
            bucketsOf(
                call.constant(0, String.class), zoneNamed(call.constant(2, String.class)), false));
    return (arguments, size) -> {
      long[] labels = asLongs(arguments[1]);
      double[] seconds = new double[size];
      Arrays.setAll(seconds, row -> (double) cursor.lengthAt(labels[row]) / Micros.PER_SECOND);
      return new DoubleVector(seconds, null);
    };
  }

  private static BucketCursor cursorOf(String unit, long count, ZoneId zone) {
    Width one = widthOf(unit);
    Width width =
        checked(() -> new Width(new Width(count, one.unit()).count() * one.count(), one.unit()));
    // Several days count from 1970 as in Phoenix, where a bucket of them counts from 2000.
    boolean onWallClock =
        one.nominalMicros() < Micros.PER_DAY || (one.unit() == Width.Unit.DAY && count > 1);
    return onWallClock
        ? BucketCursor.onWallClock(zone, width.nominalMicros())
        : BucketCursor.of(new TimeBuckets(width, zone, false));
  }

  /** One of the unit with this name. */
  static Optional<Width> findWidth(String unit) {
    return switch (unit.strip().toUpperCase(Locale.ROOT)) {
      case "QUARTER", "QUARTERS" -> Optional.of(new Width(3, Width.Unit.MONTH));
      case "DECADE", "DECADES" -> Optional.of(new Width(10, Width.Unit.YEAR));
      default -> Width.Unit.find(unit.strip()).map(each -> new Width(1, each));
    };
  }

  static Width widthOf(String unit) {
    return findWidth(unit)
        .orElseThrow(
            () ->
                ErrorCode.BAD_VALUE.error(
                    "'"
                        + unit
                        + "' is no unit of time; use microsecond, millisecond, second, minute, hour, day, week, month, quarter, year or decade"));
  }

  private static Kernel shiftZone(Binding call) {
    PatternArgument<ZoneClock> from =
        new PatternArgument<>(call, 1, name -> new ZoneClock(zoneNamed(name)));
    PatternArgument<ZoneClock> to =
        new PatternArgument<>(call, 2, name -> new ZoneClock(zoneNamed(name)));
    return (arguments, size) ->
        mapTimes(
            size,
            row ->
                to.at(arguments, row)
                    .fromLocal(from.at(arguments, row).toLocal(asLongs(arguments[0])[row])));
  }

  private static Kernel labels(BucketCursor cursor, int position) {
    return (arguments, size) -> cursor.labels((LongVector) arguments[position]);
  }

  private static Kernel each(LongUnaryOperator ofTime) {
    return (arguments, size) -> {
      long[] times = asLongs(arguments[0]);
      return mapTimes(size, row -> ofTime.applyAsLong(times[row]));
    };
  }
}
