package io.egret.engine.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.engine.hash.GroupIds;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.DecimalVector;
import io.egret.engine.vector.DoubleVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Statistics;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator of {@code sum} and {@code avg}. Integers, decimals and doubles that are stored in
 * fixed point add up exactly. The partial state is that exact sum and the count, and for DOUBLE
 * also a compensated sum of the other values.
 */
final class Sum implements Accumulator {
  private final boolean ofDoubles;
  private final boolean mean;
  private final ExactSums exact = new ExactSums();
  private final CompensatedSums inexact = new CompensatedSums(exact);

  private Sum(boolean ofDoubles, boolean mean) {
    this.ofDoubles = ofDoubles;
    this.mean = mean;
  }

  static AggregateSignature.Resolver sum() {
    return resolver(false);
  }

  static AggregateSignature.Resolver average() {
    return resolver(true);
  }

  private static AggregateSignature.Resolver resolver(boolean mean) {
    return AggregateSignature.overAny(
        type -> {
          if (!type.isNumber()) {
            return null;
          }
          boolean ofDoubles = type == Type.DOUBLE;
          List<Type> state =
              ofDoubles
                  ? List.of(Type.DECIMAL, Type.BIGINT, Type.DOUBLE, Type.DOUBLE)
                  : List.of(Type.DECIMAL, Type.BIGINT);
          return new AggregateSignature(
              mean || ofDoubles ? Type.DOUBLE : Type.DECIMAL,
              List.of(),
              state,
              call -> new Sum(ofDoubles, mean));
        });
  }

  @Override
  public void growTo(int capacity) {
    exact.growTo(capacity);
    inexact.growTo(capacity);
  }

  @Override
  public void add(GroupIds groups, Batch arguments) {
    Statistics statistics = arguments.statistics(0);
    if (arguments.size() == 0
        || (statistics != null && statistics.count() == 0)
        || (groups.isSingle() && addStatistics(groups.runGroups()[0], statistics))) {
      return;
    }
    FlatVector values = arguments.column(0).flat();
    if (values instanceof LongVector longs) {
      exact.addAll(groups, longs.values(), longs.nulls(), 0);
    } else if (values instanceof DoubleVector doubles && doubles.units() != null) {
      exact.addAll(groups, requireNonNull(doubles.units()), doubles.nulls(), doubles.scale());
    } else {
      addNonNull(NonNullRows.of(groups, Batch.of(values.size(), values)));
    }
  }

  @Override
  public void merge(GroupIds groups, Batch states) {
    exact.addAll(
        groups.toArray(), (DecimalVector) states.column(0).flat(), StateColumns.longs(states, 1));
    if (ofDoubles) {
      inexact.merge(groups.toArray(), states.column(2), states.column(3));
    }
  }

  @Override
  public List<Vector> state(int from, int to) {
    List<Vector> state =
        new ArrayList<>(List.of(exact.sums(from, to, false), exact.counts(from, to)));
    if (ofDoubles) {
      state.addAll(inexact.state(from, to));
    }
    return state;
  }

  @Override
  public Vector finish(int from, int to) {
    return mean || ofDoubles
        ? StateColumns.ofDoubles(from, to, this::toDouble)
        : exact.sums(from, to, true);
  }

  @Override
  public int bytesPerGroup() {
    return ExactSums.BYTES_PER_GROUP;
  }

  @Override
  public long variableBytes() {
    return exact.variableBytes() + inexact.variableBytes();
  }

  private void addNonNull(NonNullRows rows) {
    if (rows.isEmpty()) {
      return;
    }
    if (rows.values() instanceof DoubleVector doubles) {
      inexact.addAll(rows.groups(), doubles.values());
    } else {
      exact.addAll(rows.groups().toArray(), (DecimalVector) rows.values(), null);
    }
  }

  private boolean addStatistics(int group, @Nullable Statistics statistics) {
    if (statistics != null && statistics.sum() instanceof BigDecimal sum) {
      exact.add(group, sum, statistics.count());
      return true;
    }
    if (statistics != null && ofDoubles && statistics.sum() instanceof Double sum) {
      inexact.addSum(group, sum, statistics.count());
      return true;
    }
    return false;
  }

  private double toDouble(int group) {
    long count = exact.count(group);
    if (count == 0) {
      return Double.NaN;
    }
    long divisor = mean ? count : 1;
    double sum = inexact.plus(group, exact.toDouble(group));
    if (Double.isFinite(sum)) {
      return sum / (double) divisor;
    }
    // A mean is finite even where its sum is not.
    return exact
        .decimal(group)
        .add(new BigDecimal(inexact.plus(group, 0)))
        .divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128)
        .doubleValue();
  }
}
