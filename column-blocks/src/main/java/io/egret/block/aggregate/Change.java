package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.Total;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import io.egret.query.Aggregate;
import io.egret.query.Counters;
import io.egret.query.OpenSum;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One group's sum of {@code delta} or {@code increase}. A step may start in another group, so it is
 * {@link SeriesChanges} that reads the rows and hands each group its steps.
 */
final class Change implements OpenSum {
  private final Aggregate aggregate;
  private final FieldType type;
  private final Total total = new Total();
  private boolean hasSteps;
  private Map<String, Number> firstNumbers = Map.of();

  Change(Aggregate aggregate) {
    this.aggregate = aggregate;
    this.type = States.columnOf(aggregate).type();
  }

  /** Whether a drop needs a {@linkplain #addStep step} of its own. */
  boolean mindsDrops() {
    return aggregate.function() == Aggregate.Step.INCREASE;
  }

  /** Both numbers go into the total, rather than their rounded difference, so steps cancel. */
  void addStep(Number previous, Number value) {
    hasSteps = true;
    total.add(value);
    if (!mindsDrops() || !Counters.restarts(previous, value, aggregate.parameter())) {
      total.add(negated(previous));
    }
  }

  void leaveOpen(String key, Number first) {
    if (firstNumbers.isEmpty()) {
      firstNumbers = new HashMap<>();
    }
    firstNumbers.put(key, first);
  }

  @Override
  public Set<String> openKeys() {
    return firstNumbers.keySet();
  }

  @Override
  public @Nullable Number close(Map<String, String> previous) {
    firstNumbers.forEach(
        (key, first) -> {
          Number before = TypedValues.number(type, previous.get(key));
          if (before != null) {
            addStep(before, first);
          }
        });
    firstNumbers = Map.of();
    if (!hasSteps) {
      return null;
    }
    return type == FieldType.DOUBLE ? Double.valueOf(total.dividedBy(1)) : total.toDecimal();
  }

  void write(ByteSink out) {
    out.writeBoolean(hasSteps);
    total.write(out);
  }

  void merge(ByteSource in) throws CorruptBlockException {
    hasSteps |= in.readBoolean();
    total.merge(in);
  }

  private static Number negated(Number number) {
    if (number instanceof Double fraction) {
      return Double.valueOf(-fraction);
    }
    if (number instanceof Long integer && integer != Long.MIN_VALUE) {
      return Long.valueOf(-integer);
    }
    return new BigDecimal(number.toString()).negate();
  }
}
