package io.egret.store.read;

import static java.util.Objects.requireNonNull;

import io.egret.block.aggregate.Aggregator;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.event.Reserved;
import io.egret.eventsets.Cursor;
import io.egret.query.Aggregation;
import io.egret.query.Condition;
import io.egret.query.Extraction;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.rowkey.RowRange;
import io.egret.store.Select;
import io.egret.store.Workers;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.schema.SchemaKeeper;
import io.egret.table.Extent;
import io.egret.table.LayoutTable;
import io.egret.table.ReadCost;
import io.egret.table.ReadReply;
import io.egret.table.ReadRequest;
import io.egret.table.Scans;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/** Runs selects and aggregations over a set. Thread-safe. */
public final class SetReader {
  /** The threads mostly wait for region servers, so their number does not follow the cores here. */
  private static final int AGGREGATE_THREADS = 16;

  private final Connection connection;
  private final LayoutTable table;
  private final RowKeys rowKeys;
  private final String keyColumn;
  private final SetDefinition set;
  private final SchemaKeeper schema;
  private final Extraction extraction;
  private final AtomicReference<ReadCost> cost;

  public SetReader(Connection connection, SetDefinition set, SchemaKeeper schema) {
    this(connection, set, schema, Extraction.NONE, new AtomicReference<>(ReadCost.NONE));
  }

  private SetReader(
      Connection connection,
      SetDefinition set,
      SchemaKeeper schema,
      Extraction extraction,
      AtomicReference<ReadCost> cost) {
    this.set = set;
    this.schema = schema;
    this.extraction = extraction;
    this.cost = cost;
    List<String> keyFields = set.options().keyFields();
    this.connection = connection;
    this.table = set.layoutTable();
    this.rowKeys = table.rowKeys();
    this.keyColumn = keyFields.size() == 1 ? keyFields.get(0) : Reserved.KEY;
  }

  /** A reader that computes these columns, and adds to this one's cost. */
  public SetReader extracting(Extraction other) {
    return new SetReader(connection, set, schema, other, cost);
  }

  public ReadCost cost() {
    return requireNonNull(cost.get());
  }

  public Cursor<Event> select(Select select) throws IOException {
    boolean ordered = select.order() != Select.Order.ANY;
    Direction direction =
        select.order() == Select.Order.NEWEST_FIRST ? Direction.BACKWARD : Direction.FORWARD;
    Comparator<Event> oldestFirst = Comparator.comparing(Event::id);
    Comparator<Event> order = direction == Direction.FORWARD ? oldestFirst : oldestFirst.reversed();
    ScanPlan plan = plan(select.condition(), ordered);
    List<EventScan> scans = new ArrayList<>();
    for (ScanPlan.Part part : plan.parts()) {
      scans.add(
          new EventScan(
              replies(() -> eventScan(part, direction, select)),
              ordered && plan.inEventOrder() ? order : null));
    }
    Cursor<Event> events;
    if (!ordered) {
      events = Cursors.concat(scans);
    } else if (plan.inEventOrder()) {
      events = new MergedEvents(scans, order);
    } else {
      events =
          rowKeys.layout() == Layout.KT
              ? EventSorter.sort(Cursors.concat(scans), order, select.limit())
              : new SortedEvents(scans, order, rowKeys.partition(), select.limit());
    }
    return Cursors.limit(events, select.limit());
  }

  public Cursor<List<@Nullable Object>> aggregate(Condition condition, Aggregation aggregation)
      throws IOException {
    Aggregator total = new Aggregator(aggregation);
    Workers.forEach(
        byRegion(plan(condition, false).parts()),
        AGGREGATE_THREADS,
        part -> {
          try (Replies replies =
              replies(() -> scan(part, Direction.FORWARD, new ReadRequest.Partials(aggregation)))) {
            for (List<byte[]> reply = replies.next(); reply != null; reply = replies.next()) {
              synchronized (total) {
                total.merge(reply.get(0));
              }
            }
          }
        });
    return Cursors.over(total.rows());
  }

  public List<String> explain(Condition condition, Select.Order order) {
    boolean ordered = order != Select.Order.ANY;
    return Explanation.of(
        rowKeys, Extent.of(condition, keyColumn), plan(condition, ordered), ordered);
  }

  private ScanPlan plan(Condition condition, boolean ordered) {
    return ScanPlan.of(rowKeys, condition, Extent.of(condition, keyColumn), ordered);
  }

  private Scan eventScan(ScanPlan.Part part, Direction direction, Select select)
      throws IOException {
    Scan scan = scan(part, direction, new ReadRequest.Events(select.columns(), select.limit()));
    // A block a call, so that the server reads no further ahead than a limit may need.
    return select.limit() < Long.MAX_VALUE ? scan.setCaching(1) : scan;
  }

  // Only for parallelism, so from the client's cache: boundaries that have gone stale still cover
  // every row once.
  private List<ScanPlan.Part> byRegion(List<ScanPlan.Part> parts) throws IOException {
    List<ScanPlan.Part> pieces = new ArrayList<>();
    try (RegionLocator regions = connection.getRegionLocator(table.name())) {
      for (ScanPlan.Part part : parts) {
        RowRange rest = part.rows();
        while (!rest.isEmpty()) {
          byte[] regionEnd =
              regions.getRegionLocation(rest.start().bytes()).getRegion().getEndKey();
          RowKey end =
              regionEnd.length == 0 ? rest.end() : RowKey.min(RowKey.of(regionEnd), rest.end());
          pieces.add(new ScanPlan.Part(new RowRange(rest.start(), end), part.condition()));
          rest = new RowRange(end, rest.end());
        }
      }
    }
    return pieces;
  }

  private Scan scan(ScanPlan.Part part, Direction direction, ReadRequest.Output output)
      throws IOException {
    ReadRequest request =
        new ReadRequest(table.setId(), part.condition(), keyColumn, extraction, output);
    return Scans.over(part.rows(), direction)
        .setAttribute(ReadRequest.ATTRIBUTE, request.toBytes());
  }

  private Replies replies(Replies.ScanSource scan) {
    return new Replies(connection, table.name(), scan, this::inspect);
  }

  private void inspect(ReadReply reply) throws IOException {
    cost.accumulateAndGet(reply.cost(), ReadCost::plus);
    if (!reply.misfits().isEmpty()) {
      throw schema.widen(extraction, reply.misfits());
    }
  }
}
