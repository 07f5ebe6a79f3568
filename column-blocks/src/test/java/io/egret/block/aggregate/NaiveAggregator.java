package io.egret.block.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.Aggregate;
import io.egret.query.Aggregation;
import io.egret.query.OpenSum;
import io.egret.query.TypedColumn;
import io.egret.text.Utf8;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** What an aggregation means, over whole events and in exact arithmetic. */
final class NaiveAggregator {
  private static final MathContext PRECISION = new MathContext(80);

  private NaiveAggregator() {}

  /** A floating-point result, which may be off by a tiny share of the size of its inputs. */
  record Near(Class<?> type, double value, double tolerance) {}

  /** Checks an aggregator's rows against these events, with nothing before them. */
  static void assertSameRows(
      Aggregator aggregator, Aggregation aggregation, List<Event> events, long seed) {
    List<List<Object>> expected = rows(aggregation, events);
    List<List<Object>> actual = new ArrayList<>(aggregator.rows());
    for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
      actual.get(row).replaceAll(cell -> cell instanceof OpenSum sum ? sum.close(Map.of()) : cell);
      for (int i = 0; i < actual.get(row).size(); i++) {
        if (expected.get(row).get(i) instanceof Near near
            && actual.get(row).get(i) instanceof Number found
            && near.type().isInstance(found)
            && Math.abs(found.doubleValue() - near.value()) <= near.tolerance()) {
          expected.get(row).set(i, found);
        }
      }
    }
    assertThat(actual).as("seed %d: %s", seed, aggregation).isEqualTo(expected);
  }

  private static List<List<Object>> rows(Aggregation aggregation, List<Event> events) {
    List<TypedColumn> columns = new ArrayList<>(aggregation.groups());
    if (aggregation.buckets() != null) {
      columns.add(0, new TypedColumn("label", FieldType.BIGINT));
    }
    Map<List<Object>, List<Event>> groups = new TreeMap<>(keyOrder(columns));
    if (columns.isEmpty()) {
      groups.put(List.of(), new ArrayList<>());
    }
    List<Event> sorted = events.stream().sorted(Comparator.comparing(Event::id)).toList();
    for (Event event : sorted) {
      List<Object> key = new ArrayList<>();
      if (aggregation.buckets() != null) {
        key.add(aggregation.buckets().labelOf(event.time()));
      }
      aggregation.groups().forEach(group -> key.add(read(group, event)));
      groups.computeIfAbsent(key, k -> new ArrayList<>()).add(event);
    }
    Map<Aggregate, Map<EventId, List<Number>>> steps = new HashMap<>();
    aggregation.aggregates().stream()
        .filter(aggregate -> aggregate.function() instanceof Aggregate.Step)
        .forEach(aggregate -> steps.put(aggregate, steps(aggregate, sorted)));
    List<List<Object>> rows = new ArrayList<>();
    groups.forEach(
        (key, members) -> {
          List<Object> row = new ArrayList<>(key);
          aggregation
              .aggregates()
              .forEach(aggregate -> row.add(compute(aggregate, members, steps.get(aggregate))));
          rows.add(row);
        });
    return rows;
  }

  /** For each event with a number before it, the terms whose sum is its step. */
  private static Map<EventId, List<Number>> steps(Aggregate aggregate, List<Event> sorted) {
    Map<EventId, List<Number>> steps = new HashMap<>();
    Map<String, Number> last = new HashMap<>();
    for (Event event : sorted) {
      Number value = number(read(aggregate.column(), event));
      Number before = value == null ? null : last.put(event.key(), value);
      if (before != null) {
        BigDecimal drop = exact(before).subtract(exact(value));
        boolean restarts =
            aggregate.function() == Aggregate.Step.INCREASE
                && drop.compareTo(exact(aggregate.parameter())) > 0;
        Number taken =
            before instanceof Double fraction ? (Number) (-fraction) : exact(before).negate();
        steps.put(event.id(), restarts ? List.of(value) : List.of(value, taken));
      }
    }
    return steps;
  }

  private static Object compute(
      Aggregate aggregate, List<Event> events, Map<EventId, List<Number>> steps) {
    TypedColumn column = aggregate.column();
    if (column == null) {
      return (long) events.size();
    }
    List<Object> values =
        events.stream().map(e -> read(column, e)).filter(Objects::nonNull).toList();
    List<Number> numbers =
        values.stream().map(NaiveAggregator::number).filter(Objects::nonNull).toList();
    List<Object> ranked =
        numbers.isEmpty() || Reserved.contains(column.name())
            ? values
            : values.stream().filter(value -> number(value) != null).toList();
    if (aggregate.function() instanceof Aggregate.Step) {
      List<Number> terms =
          events.stream().flatMap(e -> steps.getOrDefault(e.id(), List.of()).stream()).toList();
      return terms.isEmpty() ? null : sum(column.type(), terms);
    }
    if (aggregate.function() instanceof Aggregate.Distribution distribution) {
      int distinct = Set.copyOf(values).size();
      return switch (distribution) {
        case COUNT_DISTINCT -> (long) distinct;
        case APPROX_COUNT_DISTINCT -> new Near(Long.class, distinct, distinct * 0.03);
        case APPROX_PERCENTILE -> percentile(numbers, aggregate.parameter());
      };
    }
    return switch ((Aggregate.Function) aggregate.function()) {
      case COUNT -> (long) values.size();
      case SUM -> numbers.isEmpty() ? null : sum(column.type(), numbers);
      case AVG -> numbers.isEmpty() ? null : near(Double.class, mean(numbers), numbers);
      case STDDEV_POP -> deviation(numbers, numbers.size());
      case STDDEV_SAMP -> deviation(numbers, numbers.size() - 1);
      case MIN -> ranked.stream().min(order(column)).orElse(null);
      case MAX -> ranked.stream().max(order(column)).orElse(null);
      case FIRST -> values.isEmpty() ? null : values.get(0);
      case LAST -> values.isEmpty() ? null : values.get(values.size() - 1);
    };
  }

  private static Object percentile(List<Number> numbers, double fraction) {
    double[] sorted = numbers.stream().mapToDouble(Number::doubleValue).sorted().toArray();
    if (sorted.length == 0) {
      return null;
    }
    int index = Math.max(0, (int) Math.ceil(fraction * sorted.length - 1e-9) - 1);
    int slack = sorted.length > 1_024 ? sorted.length / 100 : 0;
    double low = sorted[Math.max(0, index - slack)];
    double high = sorted[Math.min(sorted.length - 1, index + slack)];
    return new Near(Double.class, sorted[index], high - low);
  }

  private static Object sum(FieldType type, List<Number> numbers) {
    if (type == FieldType.DOUBLE) {
      return near(Double.class, total(numbers), numbers);
    }
    return numbers.stream().anyMatch(Double.class::isInstance)
        ? near(BigDecimal.class, total(numbers), numbers)
        : total(numbers);
  }

  private static Object deviation(List<Number> numbers, int degrees) {
    if (degrees <= 0) {
      return null;
    }
    BigDecimal mean = mean(numbers);
    double squares =
        numbers.stream().mapToDouble(n -> Math.pow(exact(n).subtract(mean).doubleValue(), 2)).sum();
    return Double.isInfinite(squares)
        ? squares
        : near(Double.class, BigDecimal.valueOf(Math.sqrt(squares / degrees)), numbers);
  }

  private static Near near(Class<?> type, BigDecimal value, List<Number> inputs) {
    double size = inputs.stream().mapToDouble(number -> Math.abs(number.doubleValue())).sum();
    return new Near(type, value.doubleValue(), size * 1e-15);
  }

  private static BigDecimal mean(List<Number> numbers) {
    return total(numbers).divide(BigDecimal.valueOf(numbers.size()), PRECISION);
  }

  private static BigDecimal total(List<Number> numbers) {
    return numbers.stream().map(NaiveAggregator::exact).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static BigDecimal exact(Number number) {
    return new BigDecimal(number.toString());
  }

  private static Number number(Object value) {
    return value instanceof String text ? Values.number(text) : (Number) value;
  }

  private static Object read(TypedColumn column, Event event) {
    return Values.as(column.type(), event.get(column.name()));
  }

  private static Comparator<List<Object>> keyOrder(List<TypedColumn> columns) {
    Comparator<List<Object>> order = Comparator.comparingInt(List::size);
    for (int i = 0; i < columns.size(); i++) {
      int index = i;
      order =
          order.thenComparing(key -> key.get(index), Comparator.nullsFirst(order(columns.get(i))));
    }
    return order;
  }

  private static Comparator<Object> order(TypedColumn column) {
    if (column.type() != FieldType.VARCHAR) {
      return Comparator.comparing(Number.class::cast, Values::compareNumbers);
    }
    return Comparator.comparing(
        String.class::cast,
        Reserved.contains(column.name()) ? Utf8::compare : Values::compareMixed);
  }
}
