package io.egret.execution;

import static java.util.Objects.requireNonNull;

import io.egret.engine.MemoryReservation;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.fragment.Stage;
import io.egret.engine.hash.GroupByHash;
import io.egret.engine.hash.GroupIds;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.SortKey;
import io.egret.engine.operator.sort.Sorting;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Vectors;
import io.egret.event.TimeRange;
import io.egret.plan.History;
import io.egret.plan.LookBack;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.Plans;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs look-backs: finds each series' nearest row outside a query's time range, such as the value
 * before the first one that {@code delta} sees.
 *
 * <p>It works in rounds. Each round reads the nearest few events of all the series that are still
 * missing, starting where the last round stopped. So a sensor that has long been silent costs a
 * read of only its own events, and a thousand active ones share one read.
 */
record NearestRows(PlanExecution planExecution) {
  /**
   * The first round asks for this many events per missing series, and each later round for this
   * many times more.
   */
  private static final int GROWTH = 8;

  /** A longer list of keys costs more to send than it saves. */
  private static final int MAX_LISTED_KEYS = 100_000;

  /** Series whose nearest buckets lie apart are aggregated apart, in at most this many reads. */
  private static final int MAX_BUCKET_READS = 16;

  /** The different values of some expressions. Without any, one row. */
  static Batch distinct(
      PlanNode rows, List<Expression> keys, boolean skipNulls, PlanExecution planExecution) {
    if (keys.isEmpty()) {
      return Batch.of(1);
    }
    Map<Reference, Expression> grouped = new LinkedHashMap<>();
    keys.forEach(key -> grouped.put(planExecution.symbols().add(key), key));
    PlanNode input =
        FilterNode.of(
            Plans.withoutOrder(rows),
            skipNulls ? keys.stream().map(Expressions::isNotNull).toList() : List.of());
    MemoryReservation memory =
        planExecution.own(planExecution.context().reserve("the keys of a look-back"));
    List<Batch> batches = new ArrayList<>();
    planExecution
        .executor()
        .open(new AggregateNode(input, grouped, Map.of()), List.copyOf(grouped.keySet()))
        .drain(
            batch -> {
              batches.add(batch.materialize());
              memory.resize(memory.bytes() + 2 * batch.retainedBytes());
            });
    return Batch.concat(Expressions.typesOf(keys), batches);
  }

  /** A condition that the rows with these keys pass, and perhaps some others. */
  static Expression among(List<Expression> keys, Batch values) {
    List<Expression> tests = new ArrayList<>();
    for (int i = 0; i < keys.size() && values.size() <= MAX_LISTED_KEYS; i++) {
      List<@Nullable Object> all = Vectors.toList(values.column(i));
      Expression listed =
          new Expression.In(keys.get(i), all.stream().filter(Objects::nonNull).distinct().toList());
      tests.add(
          all.contains(null) ? Expressions.or(listed, Expressions.isNull(keys.get(i))) : listed);
    }
    return Expressions.and(tests);
  }

  /**
   * The outputs of each series' nearest event that passes a condition.
   *
   * @param earlier whether the times lie before the range, so that the latest event is the nearest
   * @param series the keys to look for. They are asked for only if there is any such event
   */
  List<Batch> ofEvents(
      History history,
      List<Expression> keys,
      List<Expression> outputs,
      Expression condition,
      TimeRange times,
      boolean earlier,
      Supplier<Batch> series) {
    boolean seeks = Plans.isSeekable(history.events(), history.time());
    if (times.isEmpty()
        || (seeks
            && !keys.isEmpty()
            && planExecution
                    .executor()
                    .collect(LimitNode.of(history.during(times, condition), 0, 1), List.of())
                    .size()
                == 0)) {
      return List.of();
    }
    Search search = new Search(series.get(), keys, planExecution);
    List<Expression> columns =
        Stream.of(keys, List.of(history.time()), outputs).flatMap(List::stream).toList();
    TimeRange rest = times;
    for (long each = keys.isEmpty() ? 1 : GROWTH; search.missingCount() > 0; each *= GROWTH) {
      long limit =
          seeks && each * search.missingCount() <= Stage.TopNStage.MAX_LIMIT
              ? each * search.missingCount()
              : Long.MAX_VALUE;
      PlanNode events =
          history.during(
              rest,
              Expressions.and(
                  condition, Expressions.isNotNull(history.time()), among(keys, search.missing())));
      long count =
          search.read(
              planExecution
                  .executor()
                  .open(
                      LimitNode.of(
                          SortNode.of(events, Ordering.of(history.order(), earlier)), 0, limit),
                      columns));
      if (count < limit) {
        break;
      }
      rest =
          rest.intersect(
              earlier ? Plans.before(search.lastTime() + 1) : Plans.from(search.lastTime()));
    }
    List<Integer> wanted = IntStream.range(keys.size() + 1, columns.size()).boxed().toList();
    return search.found().stream().map(rows -> rows.select(wanted)).toList();
  }

  /**
   * The keys, the label and the value of each group's nearest bucket that has a value. Where the
   * times cut a bucket, the part within them counts as a bucket.
   */
  List<Batch> ofBuckets(
      LookBack lookBack, TimeRange times, boolean earlier, Supplier<Batch> groups) {
    History history = lookBack.history();
    List<Expression> all = List.copyOf(requireNonNull(history.grouping()).keys().values());
    List<Expression> keys = all.subList(1, all.size());
    if (!Plans.isSeekable(history.events(), history.time())) {
      return aggregate(lookBack, times, earlier, groups.get()).found();
    }
    List<Expression> outputs = Stream.concat(keys.stream(), Stream.of(history.time())).toList();
    Batch events =
        Batch.concat(
            Expressions.typesOf(outputs),
            ofEvents(history, keys, outputs, lookBack.hint(), times, earlier, groups));
    Batch nearest = events.take(Sorting.order(events, List.of(SortKey.ascending(keys.size()))));
    long[] at = ((LongVector) nearest.column(keys.size()).flat()).values();
    Batch names = nearest.select(IntStream.range(0, keys.size()).boxed().toList());
    TimeBuckets buckets = requireNonNull(history.buckets());
    int[] starts =
        IntStream.range(0, at.length)
            .filter(row -> row == 0 || buckets.labelOf(at[row]) != buckets.labelOf(at[row - 1]))
            .toArray();
    List<Batch> found = new ArrayList<>();
    int step = Math.max(1, (starts.length + MAX_BUCKET_READS - 1) / MAX_BUCKET_READS);
    for (int first = 0; first < starts.length; first += step) {
      int to = first + step < starts.length ? starts[first + step] : at.length;
      TimeRange covered =
          new TimeRange(
              buckets.timesWith(at[starts[first]]).start(), buckets.timesWith(at[to - 1]).end());
      Search search =
          aggregate(lookBack, covered.intersect(times), earlier, names.slice(starts[first], to));
      found.addAll(search.found());
      TimeRange further =
          times.intersect(earlier ? Plans.before(covered.start()) : Plans.from(covered.end()));
      if (search.missingCount() > 0 && !further.isEmpty()) {
        found.addAll(aggregate(lookBack, further, earlier, search.missing()).found());
      }
    }
    return found;
  }

  private Search aggregate(LookBack lookBack, TimeRange times, boolean earlier, Batch groups) {
    AggregateNode grouping = requireNonNull(lookBack.history().grouping());
    List<Expression> grouped = List.copyOf(grouping.keys().values());
    List<Expression> results = List.copyOf(grouping.keys().keySet());
    Expression bucket = results.get(0);
    List<Expression> keys = results.subList(1, results.size());
    PlanNode buckets =
        grouping.over(
            lookBack.history().during(times, among(grouped.subList(1, grouped.size()), groups)));
    PlanNode withValues =
        FilterNode.of(
            buckets,
            List.of(Expressions.isNotNull(bucket), Expressions.isNotNull(lookBack.value())));
    Search search = new Search(groups, keys, planExecution);
    long unused =
        search.read(
            planExecution
                .executor()
                .open(
                    SortNode.of(withValues, Ordering.of(List.of(bucket), earlier)),
                    Stream.concat(keys.stream(), Stream.of(bucket, lookBack.value())).toList()));
    return search;
  }

  /** Keeps the first row of each wanted series, among rows that start with its keys and a time. */
  private static final class Search {
    private final Batch wanted;
    private final List<Integer> keyColumns;
    private final GroupByHash series;
    private final boolean[] isFound;
    private final MemoryReservation memory;
    private final List<Batch> found = new ArrayList<>();
    private int missingCount;
    private long lastTime;

    Search(Batch distinctKeys, List<Expression> keys, PlanExecution planExecution) {
      this.wanted = distinctKeys;
      this.keyColumns = IntStream.range(0, keys.size()).boxed().toList();
      this.series = new GroupByHash(Expressions.typesOf(keys));
      GroupIds unused = series.putIfAbsent(wanted.columns(keyColumns), wanted.size());
      this.isFound = new boolean[wanted.size()];
      this.missingCount = wanted.size();
      this.memory = planExecution.own(planExecution.context().reserve("the rows of a look-back"));
      memory.resize(series.retainedBytes());
    }

    /** Returns how many rows it has read. It stops once no series is missing. */
    long read(Operator rows) {
      long count = 0;
      try (rows) {
        for (Batch batch = missingCount > 0 ? rows.next() : null;
            batch != null;
            batch = missingCount > 0 ? rows.next() : null) {
          count += batch.size();
          lastTime =
              Micros.of(
                  (Instant) requireNonNull(batch.column(keyColumns.size()).get(batch.size() - 1)));
          keepFirsts(batch);
        }
      }
      return count;
    }

    int missingCount() {
      return missingCount;
    }

    Batch missing() {
      return wanted.take(Rows.where(isFound, false));
    }

    List<Batch> found() {
      return found;
    }

    long lastTime() {
      return lastTime;
    }

    private void keepFirsts(Batch batch) {
      int[] ids = series.find(batch.columns(keyColumns), batch.size());
      boolean[] isFirst = new boolean[ids.length];
      for (int row = 0; row < ids.length; row++) {
        if (ids[row] >= 0 && !isFound[ids[row]]) {
          isFound[ids[row]] = true;
          isFirst[row] = true;
          missingCount--;
        }
      }
      Batch firsts = batch.take(Rows.where(isFirst, true)).materialize();
      if (firsts.size() > 0) {
        memory.resize(memory.bytes() + firsts.retainedBytes());
        found.add(firsts);
      }
    }
  }
}
