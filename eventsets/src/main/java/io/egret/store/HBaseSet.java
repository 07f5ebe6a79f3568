package io.egret.store;

import io.egret.event.Event;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.eventsets.Cursor;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.Read;
import io.egret.query.Aggregation;
import io.egret.query.Comparison;
import io.egret.query.Condition;
import io.egret.query.Extraction;
import io.egret.query.TypedColumn;
import io.egret.store.catalog.DatatypeCatalog;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.catalog.StreamCatalog;
import io.egret.store.read.Arrivals;
import io.egret.store.read.SetReader;
import io.egret.store.schema.SchemaKeeper;
import io.egret.store.schema.SetSchema;
import io.egret.store.write.BatchingWriter;
import io.egret.store.write.BlockSender;
import io.egret.store.write.BulkTarget;
import io.egret.store.write.ForcedPack;
import io.egret.table.ReadCost;
import io.egret.table.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;

/** A set as it was defined when it was opened. */
final class HBaseSet implements StoredSet {
  private static final int REMOVAL_BATCH = 100_000;

  private final Connection connection;
  private final SetDefinition definition;
  private final SchemaKeeper schema;
  private final SetReader reader;

  HBaseSet(Connection connection, SetDefinition definition) {
    this.connection = connection;
    this.definition = definition;
    this.schema =
        new SchemaKeeper(
            new FieldCatalog(connection, definition.name()), new DatatypeCatalog(connection));
    this.reader = new SetReader(connection, definition, schema);
  }

  private HBaseSet(HBaseSet set, SetReader reader) {
    this.connection = set.connection;
    this.definition = set.definition;
    this.schema = set.schema;
    this.reader = reader;
  }

  @Override
  public String name() {
    return definition.name().text();
  }

  @Override
  public EventSetOptions options() {
    return definition.options();
  }

  @Override
  public SortedMap<String, FieldType> fields() throws IOException {
    return FieldCatalog.typesOf(schema.catalog().read().fields());
  }

  @Override
  public SetSchema schema() throws IOException {
    // With a reader of its own, so that a survey is no part of a query's cost.
    return schema.read(select -> new SetReader(connection, definition, schema).select(select));
  }

  @Override
  public StoredSet extracting(Extraction extraction) {
    return new HBaseSet(this, reader.extracting(extraction));
  }

  @Override
  public StreamWriter loadWriter() {
    return new BatchingWriter(options(), sender(FieldCatalog.Route.LOAD));
  }

  @Override
  public StreamWriter writer() {
    return new BatchingWriter(options(), sender(FieldCatalog.Route.DIRECT));
  }

  @Override
  public Cursor<Event> read(Read read) throws IOException {
    List<Condition> conditions = new ArrayList<>(List.of(new Condition.During(read.times())));
    read.keys().ifPresent(keys -> conditions.add(keyIn(keys)));
    Select.Order order =
        read.isNewestFirst() ? Select.Order.NEWEST_FIRST : Select.Order.OLDEST_FIRST;
    return select(new Select(new Condition.And(conditions), null, order, read.limit()));
  }

  @Override
  public Cursor<Event> select(Select select) throws IOException {
    return reader.select(select);
  }

  @Override
  public Cursor<List<@Nullable Object>> aggregate(Condition condition, Aggregation aggregation)
      throws IOException {
    return reader.aggregate(condition, aggregation);
  }

  @Override
  public List<String> explain(Condition condition, Select.Order order) {
    return reader.explain(condition, order);
  }

  @Override
  public ReadCost readCost() {
    return reader.cost();
  }

  @Override
  public BulkTarget bulkTarget() {
    return new BulkTarget(connection, definition, schema);
  }

  @Override
  public Arrivals watch() throws IOException {
    return Arrivals.watch(connection, definition.layoutTable().name());
  }

  @Override
  public StreamRecords streams() {
    return new StreamCatalog(connection, definition.name());
  }

  @Override
  public long removeStream(long stream) throws IOException {
    Condition ofStream = new Condition.CompareNumber(Reserved.STREAM, Comparison.EQUAL, stream);
    BlockSender sender = sender(FieldCatalog.Route.LOAD);
    long removed = 0;
    List<Event> batch = new ArrayList<>();
    try (Cursor<Event> events =
        select(new Select(ofStream, Set.of(), Select.Order.ANY, Long.MAX_VALUE))) {
      for (Event event = events.next(); event != null; event = events.next()) {
        batch.add(event);
        if (batch.size() == REMOVAL_BATCH) {
          removed += sender.send(WriteRequest.Action.REMOVE, batch);
          batch.clear();
        }
      }
    }
    return removed + sender.send(WriteRequest.Action.REMOVE, batch);
  }

  @Override
  public void pack() throws IOException {
    ForcedPack.run(connection, definition.layoutTable());
  }

  private BlockSender sender(FieldCatalog.Route route) {
    return new BlockSender(connection, definition.layoutTable(), schema, route);
  }

  // To a condition the empty key is NULL.
  private static Condition keyIn(Set<String> keys) {
    Condition named = new Condition.TextIn(Reserved.KEY, keys);
    Condition absent = new Condition.IsNull(new TypedColumn(Reserved.KEY, FieldType.VARCHAR));
    return keys.contains("") ? new Condition.Or(List.of(named, absent)) : named;
  }
}
