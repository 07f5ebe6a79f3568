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
import io.egret.query.TypedColumn;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.catalog.StreamCatalog;
import io.egret.store.read.Arrivals;
import io.egret.store.read.SetReader;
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
  private final FieldCatalog fields;
  private final SetReader reader;
  private final BlockSender sender;

  HBaseSet(Connection connection, SetDefinition definition) {
    this.connection = connection;
    this.definition = definition;
    this.fields = new FieldCatalog(connection, definition.name());
    this.reader = new SetReader(connection, definition);
    this.sender = new BlockSender(connection, definition.layoutTable(), fields);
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
    return fields.types();
  }

  @Override
  public StreamWriter writer() {
    return new BatchingWriter(options(), sender);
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
    return new BulkTarget(connection, definition, fields);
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

  // To a condition the empty key is NULL.
  private static Condition keyIn(Set<String> keys) {
    Condition named = new Condition.TextIn(Reserved.KEY, keys);
    Condition absent = new Condition.IsNull(new TypedColumn(Reserved.KEY, FieldType.VARCHAR));
    return keys.contains("") ? new Condition.Or(List.of(named, absent)) : named;
  }
}
