package io.egret.testing;

import io.egret.block.batch.EventBatch;
import io.egret.block.part.PartFamily;
import io.egret.engine.QueryContext;
import io.egret.engine.aggregate.AggregateCall;
import io.egret.engine.aggregate.Aggregates;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Exchange;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.aggregation.Aggregation;
import io.egret.engine.operator.aggregation.FinalAggregation;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Layout;
import io.egret.eventsets.Cursor;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.Read;
import io.egret.region.read.DecodedCache;
import io.egret.region.write.Packer;
import io.egret.region.write.PackerThreads;
import io.egret.region.write.Purger;
import io.egret.region.write.SpanLocks;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.store.StoredSet;
import io.egret.store.catalog.KnownSet;
import io.egret.store.catalog.PhoenixTables;
import io.egret.store.read.SetScan;
import io.egret.store.write.StreamWriter;
import io.egret.table.BlockId;
import io.egret.table.Families;
import io.egret.table.LayoutTable;
import io.egret.table.Manifest;
import io.egret.table.ReadCost;
import io.egret.table.ReadRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.hbase.util.Bytes;

/** A new set on the test cluster, beside a sorted map of what it should hold. Keyed by host. */
public final class SetUnderTest {
  /** Work whose cost is measured. */
  public interface Reading {
    void run() throws IOException;
  }

  public final StoredSet set;
  public final LayoutTable layout;
  public final NavigableMap<EventId, Event> model = new TreeMap<>();
  private final TestCluster cluster = TestCluster.get();

  public SetUnderTest(EventSetOptions options) throws IOException {
    set = cluster.store().create(TestCluster.newName(), options);
    layout = set.admin().definition().primary();
  }

  public static <T> List<T> drain(Cursor<T> cursor) throws IOException {
    try (cursor) {
      List<T> all = new ArrayList<>();
      for (T item = cursor.next(); item != null; item = cursor.next()) {
        all.add(item);
      }
      return all;
    }
  }

  public static long update(StoredSet set, Cursor<Event> values, Set<String> columns)
      throws IOException {
    return set.change(columns, OneByOne.of(() -> values));
  }

  public static long delete(StoredSet set, Cursor<Event> identities) throws IOException {
    return set.change(Set.of(), OneByOne.of(() -> identities));
  }

  /** Whether an event's message differs from a stored one's only from the last of its lines on. */
  public static boolean continues(Event event, Event stored) {
    String before = Objects.toString(stored.message(), "");
    String after = Objects.toString(event.message(), "");
    return !after.equals(before) && after.startsWith(before.replaceFirst("\\s*\n[^\n]*\\z", ""));
  }

  /** The event as it reads back. */
  public static Event keyed(Event event) {
    EventId id = event.id();
    String key = Objects.requireNonNullElse(event.host(), "");
    return event.withId(new EventId(id.time(), id.stream(), id.seq(), key));
  }

  /** Writes one batch to the set and the model, and returns how many events the set found new. */
  public long write(Collection<Event> events) throws IOException {
    try (StreamWriter writer = set.writer()) {
      for (Event event : events) {
        writer.write(event);
        model.putIfAbsent(keyed(event).id(), keyed(event));
      }
      writer.flush();
      return writer.added();
    }
  }

  public void replace(Collection<Event> events) throws IOException {
    try (StreamWriter writer = set.writer()) {
      for (Event event : events) {
        EventBatch batch = EventBatch.of(List.of(event));
        batch.setReplaces(0);
        writer.write(batch);
        model.merge(
            keyed(event).id(),
            keyed(event),
            (stored, given) -> continues(given, stored) ? given : stored);
      }
    }
  }

  public List<Event> expected() {
    return List.copyOf(model.values());
  }

  /** Another handle, which knows the set as it is now. */
  public StoredSet reopened() throws IOException {
    return cluster.store().find(set.name()).orElseThrow();
  }

  public List<Event> readIn(Layout chosen) throws IOException {
    return drain(reopened().withHint(chosen, () -> {}).read(Read.oldestFirst()));
  }

  public List<Event> readAll() throws IOException {
    return drain(set.read(Read.oldestFirst()));
  }

  /** The number of events, as the coprocessor counts them. */
  public long count() throws IOException {
    AggregateCall count =
        new AggregateCall(Aggregates.find("count", List.of()).orElseThrow(), List.of(), List.of());
    return (Long)
        aggregate(
                ScanFilter.ALL,
                List.of(),
                List.of(),
                new Aggregation(List.of(), List.of(), List.of(count)))
            .get(0)
            .get(0);
  }

  /** Aggregates in the region servers, after these stages. The groups come in no order. */
  public List<List<Object>> aggregate(
      ScanFilter filter, List<ScanColumn> columns, List<Stage> before, Aggregation aggregation)
      throws IOException {
    QueryContext context = QueryContext.withBudget(64 << 20);
    List<Stage> stages =
        Stream.concat(before.stream(), Stream.of(new Stage.AggregateStage(aggregation))).toList();
    List<List<Object>> rows = new ArrayList<>();
    try {
      List<Operator> streams =
          set.scan(filter, ScanOrder.ANY)
              .open(columns, stages, context, () -> SetScan.Listener.NONE);
      new FinalAggregation(
              Exchange.inAnyOrder(streams, SetScan.THREADS, set.workers(), context),
              aggregation,
              context)
          .drain(batch -> IntStream.range(0, batch.size()).mapToObj(batch::row).forEach(rows::add));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return rows;
  }

  public ReadCost costOf(Reading reading) throws IOException {
    ReadCost before = set.readCost();
    reading.run();
    return set.readCost().minus(before);
  }

  public RowKeys rowKeys() {
    return layout.rowKeys();
  }

  public Connection connection() throws IOException {
    return cluster.utility().getConnection();
  }

  public Table table() throws IOException {
    return connection().getTable(layout.name());
  }

  public List<Result> scan(Scan scan) throws IOException {
    List<Result> results = new ArrayList<>();
    try (Table table = table();
        ResultScanner scanner = table.getScanner(scan)) {
      scanner.forEach(results::add);
    }
    return results;
  }

  public List<Manifest> manifests() throws IOException {
    List<Manifest> manifests = new ArrayList<>();
    for (Result row :
        scan(
            ReadRequest.stored(new Scan()).addColumn(Families.SPAN, Families.MANIFEST_QUALIFIER))) {
      manifests.add(Manifest.decode(row.value()));
    }
    return manifests;
  }

  /** Runs a query in stock Phoenix, with {@code $T} for the table; a row's values joined by "|". */
  public List<String> phoenix(String sql) throws SQLException {
    try (java.sql.Connection phoenix = new PhoenixTables(cluster.configuration()).connect();
        Statement statement = phoenix.createStatement();
        ResultSet rows = statement.executeQuery(sql.replace("$T", layout.name().toString()))) {
      return rowsOf(rows);
    }
  }

  public static List<String> rowsOf(ResultSet rows) throws SQLException {
    List<String> lines = new ArrayList<>();
    while (rows.next()) {
      lines.add(rowOf(rows));
    }
    return lines;
  }

  public static String rowOf(ResultSet rows) throws SQLException {
    List<String> values = new ArrayList<>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      values.add(String.valueOf(rows.getObject(column)));
    }
    return String.join("|", values);
  }

  public int storedBlocks() throws IOException {
    return blockIds().size();
  }

  /** The payloads that no header claims. */
  public List<RowKey> orphans() throws IOException {
    List<BlockId> claimed = blockIds();
    return payloadRows().stream()
        .filter(row -> !claimed.contains(BlockId.atEndOf(row.bytes())))
        .toList();
  }

  private List<BlockId> blockIds() throws IOException {
    return scan(ReadRequest.stored(new Scan()).addFamily(Families.HEADER)).stream()
        .map(row -> BlockId.atEndOf(row.getRow()))
        .toList();
  }

  public List<RowKey> payloadRows() throws IOException {
    Scan scan = ReadRequest.stored(new Scan());
    Stream.of(PartFamily.values()).map(Families::of).forEach(scan::addFamily);
    return scan(scan).stream().map(row -> RowKey.of(row.getRow())).toList();
  }

  /** Loads sorted cells as HFiles. */
  public void bulkLoad(List<Cell> cells) throws IOException {
    Configuration configuration = cluster.configuration();
    Path folder = cluster.utility().getDataTestDirOnTestFS(UUID.randomUUID().toString());
    for (int i = 0; i < cells.size(); i++) {
      Path family = new Path(folder, Bytes.toString(CellUtil.cloneFamily(cells.get(i))));
      try (HFile.Writer writer =
          HFile.getWriterFactoryNoCache(configuration)
              .withPath(cluster.utility().getTestFileSystem(), new Path(family, "f" + i))
              .withFileContext(new HFileContextBuilder().build())
              .create()) {
        writer.append(cells.get(i));
      }
    }
    BulkLoadHFiles.create(configuration).bulkLoad(layout.name(), folder);
  }

  /** A packer like that of a server which has just opened the region. */
  public Packer newPacker(HRegion region) {
    SpanLocks spans = new SpanLocks(region, rowKeys(), new DecodedCache());
    return new Packer(
        spans, new Purger(region, spans, Duration.ZERO), new PackerThreads(), nanos -> {});
  }

  public KnownSet known() throws IOException {
    return new KnownSet(connection(), set.workers(), set.admin().definition());
  }

  public List<HRegion> regions() {
    return cluster.utility().getHBaseCluster().getRegions(layout.name());
  }

  public void flushAndCompact() throws IOException {
    for (HRegion region : regions()) {
      region.flush(true);
      region.compact(true);
      for (var store : region.getStores()) {
        store.closeAndArchiveCompactedFiles();
      }
    }
  }

  /** Moves every region to the other server, which ends the scanners open on it. */
  public void moveRegions() throws IOException {
    Admin admin = cluster.utility().getAdmin();
    for (RegionInfo region : admin.getRegions(layout.name())) {
      ServerName from =
          cluster
              .utility()
              .getHBaseCluster()
              .getServerHoldingRegion(layout.name(), region.getRegionName());
      ServerName to =
          admin.getRegionServers().stream()
              .filter(other -> !other.equals(from))
              .findAny()
              .orElseThrow();
      admin.move(region.getEncodedNameAsBytes(), to);
    }
  }
}
