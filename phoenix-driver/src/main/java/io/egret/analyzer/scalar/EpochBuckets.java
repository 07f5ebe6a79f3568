package io.egret.analyzer.scalar;

import static java.util.Objects.requireNonNull;

import io.egret.engine.function.Conversions;
import io.egret.engine.function.Interval;
import io.egret.postgres.PgType;
import io.egret.sql.Expr;
import io.egret.sql.Expr.Call;
import io.egret.sql.Expr.Literal;
import io.egret.sql.Modifiers;
import io.egret.sql.SourceLocation;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes time buckets that are written as arithmetic on epoch seconds, as Grafana writes them.
 *
 * <pre>
 * floor(extract(epoch FROM t) / 300) * 300   becomes   epoch(time_bucket('5m', t, 'UTC'))
 * </pre>
 */
public final class EpochBuckets {
  /** A bucket that counts from 1970, with the time and the width in microseconds. */
  static final String FROM_1970 = "EPOCH BUCKET";

  private static final BigDecimal MAX_SECONDS = BigDecimal.valueOf(1_000_000_000);
  private static final int DIGITS_OF_MICROS = 6;

  private record Found(Call bucket, long micros) {}

  /** The rows over which the arithmetic is written. */
  public interface Input {
    /** Whether the expression names a column of times, also above a grouping. */
    boolean namesTime(Expr expr);

    /** Whether the rows hold the expression already, as groups do their keys and aggregates. */
    boolean isComputed(Expr expr);
  }

  private EpochBuckets() {}

  /** The same value as the seconds of a bucket, if the expression has that form. */
  public static Optional<Expr> spellOut(Expr expr, Input input) {
    return find(expr, input).map(found -> Call.of("epoch", expr.location(), found.bucket()));
  }

  /** The bucket whose groups are those of this key, or else the key. */
  public static Expr groupedBy(Expr key, Input input) {
    boolean isTime = key.isCallOf("to_timestamp") && key.arguments().size() == 1;
    boolean isNumber =
        key.isCallOf(Call.CAST)
            && key.arguments().size() == 2
            && key.arguments().get(1) instanceof Literal type
            && PgType.named(String.valueOf(type.value()))
                .filter(named -> named.category() == 'N')
                .isPresent();
    // A cast to an integer would merge buckets of less than a second.
    return find(isTime || isNumber ? key.arguments().get(0) : key, input)
        .filter(found -> !(isTime || isNumber) || found.micros() % Micros.PER_SECOND == 0)
        .<Expr>map(Found::bucket)
        .orElse(key);
  }

  private static Optional<Found> find(Expr product, Input input) {
    Expr quotient = operand(operand(product, "*", 2, 0), "floor", 1, 0);
    Expr seconds = operand(quotient, "/", 2, 0);
    Expr time =
        operand(seconds, "date_part", 2, 0) instanceof Literal unit
                && "epoch".equalsIgnoreCase(String.valueOf(unit.value()))
            ? operand(seconds, "date_part", 2, 1)
            : operand(seconds, "epoch", 1, 0);
    long micros = microsOf(operand(quotient, "/", 2, 1));
    if (time == null
        || micros == 0
        || micros != microsOf(operand(product, "*", 2, 1))
        || !input.namesTime(time)) {
      return Optional.empty();
    }
    if (Stream.of(operand(product, "*", 2, 0), quotient, seconds)
        .anyMatch(part -> input.isComputed(requireNonNull(part)))) {
      // The rows are grouped by that part, and so no longer have the time.
      return Optional.empty();
    }
    SourceLocation location = product.location();
    Width width = new Interval(0, 0, (double) micros).toWidth().orElseThrow();
    boolean startsIn1970 = new TimeBuckets(width, ZoneOffset.UTC, false).labelOf(0) == 0;
    return Optional.of(
        new Found(
            startsIn1970
                ? Call.of(
                    Buckets.FUNCTION,
                    location,
                    new Literal(width.toString(), location),
                    time,
                    new Literal("UTC", location))
                : Call.of(FROM_1970, location, time, new Literal(micros, location)),
            micros));
  }

  private static @Nullable Expr operand(
      @Nullable Expr expr, String function, int count, int position) {
    return expr instanceof Call call
            && call.isCallOf(function)
            && call.arguments().size() == count
            && call.modifiers().equals(Modifiers.NONE)
        ? call.arguments().get(position)
        : null;
  }

  /** Zero unless it is a positive number of seconds with whole microseconds. */
  private static long microsOf(@Nullable Expr seconds) {
    if (!(seconds instanceof Literal literal && literal.value() instanceof Number number)) {
      return 0;
    }
    BigDecimal exact = Conversions.toDecimal(number).stripTrailingZeros();
    return exact.signum() > 0
            && exact.compareTo(MAX_SECONDS) <= 0
            && exact.scale() <= DIGITS_OF_MICROS
        ? exact.movePointRight(DIGITS_OF_MICROS).longValueExact()
        : 0;
  }
}
