package io.egret.spark;

import io.egret.engine.QueryContext;
import io.egret.engine.fragment.Fragment;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.operator.Operator;
import io.egret.engine.prune.ScanFilter;
import io.egret.engine.vector.Type;
import io.egret.event.FieldType;
import io.egret.event.Layout;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.eventsets.EventWriter;
import io.egret.query.Extraction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowRange;
import io.egret.store.StoredSet;
import io.egret.store.read.Split;
import io.egret.store.schema.SetSchema;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.read.InputPartition;

/** The events of a set in HBase. Each call acts as the current Hadoop user. */
record StoredEvents(ClusterSettings cluster, String name, String id) implements SetEvents {
  /** A {@link Split} that Java can serialize. Its rows mean something only in its layout. */
  private record Part(
      Layout layout, String startRow, String endRow, long start, long end, String host)
      implements InputPartition {
    static Part of(Layout layout, Split split) {
      return new Part(
          layout,
          HexFormat.of().formatHex(split.rows().start().bytes()),
          HexFormat.of().formatHex(split.rows().end().bytes()),
          split.times().start(),
          split.times().end(),
          split.host());
    }

    RowRange rows() {
      return new RowRange(
          RowKey.of(HexFormat.of().parseHex(startRow)), RowKey.of(HexFormat.of().parseHex(endRow)));
    }

    @Override
    public String[] preferredLocations() {
      return host.isEmpty() ? new String[0] : new String[] {host};
    }
  }

  @Override
  public List<InputPartition> split(ScanFilter filter, int tasks) throws IOException {
    StoredSet set = open();
    Layout layout = set.layoutFor(filter, ScanOrder.ANY).layout();
    return set.scan(filter, ScanOrder.ANY).split(tasks).stream()
        .<InputPartition>map(split -> Part.of(layout, split))
        .toList();
  }

  @Override
  public Operator read(InputPartition partition, Fragment fragment, QueryContext context)
      throws IOException {
    Part part = (Part) partition;
    StoredSet set = open();
    Map<String, FieldType> numbers = new HashMap<>();
    Stream.concat(fragment.columns().stream(), fragment.filter().columns().stream())
        .filter(column -> column.type().isNumber() && !Reserved.contains(column.name()))
        .forEach(
            column ->
                numbers.put(
                    column.name(),
                    column.type() == Type.BIGINT ? FieldType.BIGINT : FieldType.DOUBLE));

    // The servers check samples against the types that Spark planned with, not today's.
    Extraction current = checkedSchema(set, numbers).extractionFor(fragment.columnNames());
    Map<String, FieldType> sampled = new HashMap<>(numbers);
    sampled.keySet().retainAll(current.sampledTypes().keySet());
    Operator rows =
        set.withHint(part.layout(), context.checkpoint())
            .extracting(
                new Extraction(current.datatypes(), sampled, List.of()),
                field -> {
                  throw tooNarrow(field);
                })
            .scan(
                fragment.filter().and(ScanFilter.during(new TimeRange(part.start(), part.end()))),
                ScanOrder.ANY)
            .openRows(part.rows(), fragment.columns(), fragment.stages(), context);

    // Writers note a value's kind before they store it, so this covers all that has been read.
    return numbers.isEmpty()
        ? rows
        : rows.onClose(() -> Unchecked.call(() -> checkedSchema(set, numbers)));
  }

  @Override
  public EventWriter writer() throws IOException {
    return open().writer();
  }

  @Override
  public void removeStream(long stream) throws IOException {
    open().removeStream(stream);
  }

  private StoredSet open() throws IOException {
    return cluster
        .store()
        .find(name)
        .filter(set -> set.id().equals(id))
        .orElseThrow(() -> new IOException("The EventSet " + name + " has been dropped"));
  }

  private SetSchema checkedSchema(StoredSet set, Map<String, FieldType> planned)
      throws IOException {
    SetSchema schema = set.schema();
    planned.forEach(
        (field, type) -> {
          FieldType now = schema.typeOf(field);
          if (now != type && now != FieldType.BIGINT) {
            throw tooNarrow(field);
          }
        });
    return schema;
  }

  private IllegalStateException tooNarrow(String field) {
    return new IllegalStateException(
        "The field %s of %s has values that its type cannot hold. Run the query again, or name the field in %s"
            .formatted(field, name, SparkSchema.TEXT_FIELDS));
  }
}
