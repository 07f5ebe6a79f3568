package io.egret.store.read;

import io.egret.engine.QueryContext;
import io.egret.engine.fragment.Fragment;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Exchange;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.SortKey;
import io.egret.engine.operator.sort.Sort;
import io.egret.engine.operator.sort.WindowedSort;
import io.egret.engine.prune.ScanBounds;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.event.Layout;
import io.egret.event.TimeRange;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowRange;
import io.egret.table.ReadReply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The scans that cover a filter's events in one layout, each event once.
 *
 * <p>Each scan is a stream of batches. With an order, a series lies within one stream, and comes in
 * that order.
 */
public final class SetScan {
  /** The threads mostly wait for region servers, so their number does not follow the cores here. */
  public static final int THREADS = 16;

  /**
   * Takes the parts of a reply that are no rows. Each stream calls its own, from its own thread.
   */
  public interface Listener {
    Listener NONE = new Listener() {};

    default void worked(List<ReadReply.Work> work) {}

    /** The rows that follow from the boundaries of a fragment's series functions. */
    default Operator finish(Batch boundaries) {
      return Operator.empty();
    }
  }

  private final LayoutReader reader;
  private final ScanOrder order;
  private final ScanBounds bounds;
  private final ScanPlan plan;

  SetScan(LayoutReader reader, ScanFilter filter, ScanOrder order) {
    this.reader = reader;
    this.order = order;
    this.bounds = ScanBounds.of(filter, reader.keyColumn());
    this.plan = ScanPlan.of(reader.rowKeys(), filter, bounds, order != ScanOrder.ANY);
  }

  /** For EXPLAIN: the ranges that are read, and how they are put in order. */
  public List<String> explain() {
    return ScanExplainer.of(reader.rowKeys(), bounds, plan, order != ScanOrder.ANY);
  }

  /**
   * The results of the stages for each stream. A scan is sent when its stream is read, unless an
   * ordered one must tell how many streams there are.
   */
  public List<Operator> open(
      List<ScanColumn> columns,
      List<Stage> stages,
      QueryContext context,
      Supplier<Listener> listeners) {
    Direction direction = order == ScanOrder.BACKWARD ? Direction.BACKWARD : Direction.FORWARD;
    Function<ScanPlan.Part, ReplyCursor> replies =
        part ->
            reader.replies(
                part.rows(),
                direction,
                new Fragment(columns, part.filter(), order, context.zone(), stages),
                null);
    ScanStreams streams = new ScanStreams(reader, order, replies, listeners, context);
    EmptySalts salts = reader.emptySaltsAmong(plan.parts());
    return bounds.keys() == null && salts.isWorthAsking()
        ? streams.skipping(salts)
        : streams.of(plan.parts());
  }

  /**
   * Divides it among other processes.
   *
   * @param tasks how many can read at once, or 0 to divide by region alone, which reads no header
   */
  public List<Split> split(int tasks) throws IOException {
    return new SplitGenerator(reader, bounds.times()).split(plan.parts(), tasks);
  }

  /** The results of the stages for the events in these rows, in no order. */
  public Operator openRows(
      RowRange rows, List<ScanColumn> columns, List<Stage> stages, QueryContext context) {
    List<Operator> streams = new ArrayList<>();
    for (ScanPlan.Part part : plan.parts()) {
      RowRange own = part.rows().intersect(rows);
      if (!own.isEmpty()) {
        Fragment fragment =
            new Fragment(columns, part.filter(), ScanOrder.ANY, context.zone(), stages);
        streams.add(
            new RemoteBatches(
                reader.replies(own, Direction.FORWARD, fragment, null), Listener.NONE, context));
      }
    }
    return Operator.concat(streams);
  }

  /**
   * Sorts streams that have kept this scan's order, reading no more of them than the consumer
   * needs.
   *
   * @param keys the first is the scan's time, in the scan's direction
   */
  public Operator sort(
      List<Operator> streams, List<Type> types, List<SortKey> keys, QueryContext context) {
    Executor threads = reader.workers();
    if (!plan.inEventOrder() && reader.rowKeys().layout() == Layout.KT) {
      return new Sort(
          Exchange.inAnyOrder(streams, THREADS, threads, context), types, keys, context);
    }
    return new WindowedSort(
        Exchange.separately(streams, threads, context),
        types,
        keys,
        plan.inEventOrder()
            ? time -> new TimeRange(time, time + 1)
            : reader.rowKeys().partition()::rangeOf,
        context);
  }
}
