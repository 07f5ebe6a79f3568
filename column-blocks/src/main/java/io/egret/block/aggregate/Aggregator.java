package io.egret.block.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockHeader;
import io.egret.block.BlockView;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.query.Aggregate;
import io.egret.query.Aggregation;
import io.egret.query.TypedColumn;
import io.egret.time.TimeBuckets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Computes one aggregation. A region server adds blocks and drains the partial states, and a client
 * merges those, in any order, and takes the rows. For one thread.
 *
 * <p>Blocks may come in any order too, unless the aggregation {@linkplain #needsWindows needs
 * windows}.
 */
public final class Aggregator {
  /** A map entry, a key and their arrays. */
  private static final int BYTES_PER_GROUP = 160;

  private final Aggregation aggregation;
  private final GroupKeys keys;
  private final @Nullable BucketTable buckets;

  /** Never added to. They tell what each aggregate needs. */
  private final Accumulator[] prototypes;

  /** For each aggregate that follows series, by its index. */
  private final Map<Integer, SeriesChanges> series = new TreeMap<>();

  private Map<GroupKey, Accumulator[]> groups = new HashMap<>();
  private long estimatedBytes;

  public Aggregator(Aggregation aggregation) {
    this.aggregation = aggregation;
    this.keys = new GroupKeys(aggregation);
    TimeBuckets time = aggregation.buckets();
    this.buckets = time == null ? null : new BucketTable(time);
    this.prototypes = newAccumulators();
    for (int i = 0; i < prototypes.length; i++) {
      int index = i;
      Aggregate aggregate = aggregation.aggregates().get(index);
      if (aggregate.function() instanceof Aggregate.Step) {
        series.put(index, new SeriesChanges(aggregate, keys, key -> (Change) groupOf(key)[index]));
      }
    }
  }

  /**
   * Whether rows must come in windows. Within a window blocks may overlap and come in any order,
   * but each window must take up every series just where the windows before it left off.
   */
  public boolean needsWindows() {
    return !series.isEmpty();
  }

  /** Ends a window, and lets go of its blocks. {@link #drain} and {@link #rows} end one too. */
  public void endWindow() {
    series.values().forEach(SeriesChanges::endWindow);
  }

  /** Adds these rows, with at most one fetch, and none where the header can answer. */
  public void add(BlockView block, BitSet rows) throws IOException {
    if (rows.isEmpty()) {
      return;
    }
    BlockHeader header = block.header();
    Objects.checkIndex(rows.length() - 1, header.count());
    if (buckets != null) {
      buckets.forgetIfLarge();
    }
    Grouping grouping = new Grouping(buckets, aggregation.groups(), block);
    Accumulator[] onlyGroup =
        grouping.columns().isEmpty() && rows.cardinality() == header.count()
            ? groupOf(grouping.keyOf(0))
            : null;
    List<Integer> unanswered = new ArrayList<>();
    for (int i = 0; i < prototypes.length; i++) {
      if (!addFromHeader(block, i, onlyGroup)) {
        unanswered.add(i);
      }
    }
    if (onlyGroup == null || !unanswered.isEmpty()) {
      addFromRows(block, rows, grouping, unanswered);
    }
  }

  /** About how much heap the partial states take. */
  public long estimatedBytes() {
    long bytes = estimatedBytes;
    for (SeriesChanges changes : series.values()) {
      bytes += changes.estimatedBytes();
    }
    return bytes;
  }

  /** Whether no row has been added or merged since the last drain. */
  public boolean isEmpty() {
    return groups.isEmpty();
  }

  /** Returns the partial states, and forgets them. */
  public byte[] drain() {
    endWindow();
    ByteSink out = new ByteSink();
    out.writeUnsigned(groups.size());
    for (Map.Entry<GroupKey, Accumulator[]> group : groups.entrySet()) {
      keys.write(out, group.getKey());
      for (Accumulator accumulator : group.getValue()) {
        accumulator.write(out);
      }
    }
    series.values().forEach(changes -> changes.drain(out));
    groups = new HashMap<>();
    estimatedBytes = 0;
    return out.toBytes();
  }

  /** Adds what another aggregator of the same aggregation drained. */
  public void merge(byte[] partial) throws IOException {
    ByteSource in = new ByteSource(partial);
    for (int left = in.readCount(0, partial.length); left > 0; left--) {
      for (Accumulator accumulator : groupOf(keys.read(in))) {
        estimatedBytes -= accumulator.estimatedBytes();
        accumulator.merge(in);
        estimatedBytes += accumulator.estimatedBytes();
      }
    }
    for (SeriesChanges changes : series.values()) {
      changes.merge(in);
    }
    in.expectEnd();
  }

  /**
   * The result, by bucket and then by the group columns, NULLs first. Nothing may be added after.
   */
  public List<List<@Nullable Object>> rows() {
    series.values().forEach(SeriesChanges::finish);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (GroupKey key : keys.sorted(groups.keySet())) {
      rows.add(row(key.values(), requireNonNull(groups.get(key))));
    }
    if (rows.isEmpty() && aggregation.buckets() == null && aggregation.groups().isEmpty()) {
      rows.add(row(List.of(), prototypes));
    }
    return rows;
  }

  /** Returns whether the header has told all that the block adds to this aggregate. */
  private boolean addFromHeader(BlockView block, int index, Accumulator @Nullable [] onlyGroup) {
    TypedColumn column = columnOf(index);
    ColumnSummary summary = block.summary(column.name());
    if (summary == null) {
      return false;
    }
    if (summary.countAs(column.type()) == 0) {
      return true;
    }
    if (onlyGroup == null) {
      return false;
    }
    estimatedBytes -= onlyGroup[index].estimatedBytes();
    boolean answered = onlyGroup[index].addWhole(summary);
    estimatedBytes += onlyGroup[index].estimatedBytes();
    return answered;
  }

  private void addFromRows(
      BlockView block, BitSet rows, Grouping grouping, List<Integer> aggregates)
      throws IOException {
    List<String> needed = new ArrayList<>(grouping.columns());
    for (int index : aggregates) {
      needed.addAll(prototypes[index].columnsRead(columnOf(index).name()));
    }
    block.load(needed, rows);
    Slices slices = grouping.slice(rows);
    GroupKey[] sliceKeys = new GroupKey[slices.count()];
    Accumulator[][] targets = new Accumulator[slices.count()][];
    for (int slice = 0; slice < targets.length; slice++) {
      sliceKeys[slice] = grouping.keyOf(slices.first(slice));
      targets[slice] = groupOf(sliceKeys[slice]);
    }
    Map<TypedColumn, Input> inputs = new HashMap<>();
    for (int index : aggregates) {
      Input input = inputs.computeIfAbsent(columnOf(index), read -> new Input(block, read, slices));
      SeriesChanges changes = series.get(index);
      if (changes != null) {
        changes.add(Strand.allIn(block, input, sliceKeys));
      }
      for (int slice = 0; slice < targets.length; slice++) {
        Accumulator accumulator = targets[slice][index];
        estimatedBytes -= accumulator.estimatedBytes();
        accumulator.add(input, slice);
        estimatedBytes += accumulator.estimatedBytes();
      }
    }
  }

  private TypedColumn columnOf(int index) {
    return Accumulators.columnOf(aggregation.aggregates().get(index));
  }

  private Accumulator[] groupOf(GroupKey key) {
    Accumulator[] group = groups.get(key);
    if (group == null) {
      group = newAccumulators();
      groups.put(key, group);
      estimatedBytes += BYTES_PER_GROUP + key.estimatedBytes();
      for (Accumulator accumulator : group) {
        estimatedBytes += accumulator.estimatedBytes();
      }
    }
    return group;
  }

  private Accumulator[] newAccumulators() {
    Accumulator[] accumulators = new Accumulator[aggregation.aggregates().size()];
    for (int i = 0; i < accumulators.length; i++) {
      accumulators[i] = Accumulators.create(aggregation.aggregates().get(i));
    }
    return accumulators;
  }

  private static List<@Nullable Object> row(List<@Nullable Object> key, Accumulator[] group) {
    List<@Nullable Object> row = new ArrayList<>(key);
    for (Accumulator accumulator : group) {
      row.add(accumulator.result());
    }
    return row;
  }
}
