package io.egret.block.aggregate;

import io.egret.block.BlockHeader;
import io.egret.block.BlockView;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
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
import org.jspecify.annotations.Nullable;

/**
 * Computes one aggregation. A region server adds blocks and drains the partial states, and a client
 * merges those, in any order, and takes the rows. For one thread.
 *
 * <p>Blocks may come in any order too, unless the aggregation {@linkplain #needsWindows needs
 * windows}.
 */
public final class Aggregator {
  private static final int NO_GROUP = -1;

  private final Aggregation aggregation;
  private final @Nullable BucketTable buckets;

  /** One for each aggregate. */
  private final List<States> states;

  private Groups groups;

  public Aggregator(Aggregation aggregation) {
    TimeBuckets time = aggregation.buckets();
    this.aggregation = aggregation;
    this.buckets = time == null ? null : new BucketTable(time);
    this.states = aggregation.aggregates().stream().map(States::of).toList();
    this.groups = new Groups(aggregation);
  }

  /**
   * Whether rows must come in windows. Within a window blocks may overlap and come in any order,
   * but each window must take up every series just where the windows before it left off.
   */
  public boolean needsWindows() {
    return states.stream().anyMatch(SeriesChanges.class::isInstance);
  }

  /** Ends a window, and lets go of its blocks. {@link #drain} and {@link #rows} end one too. */
  public void endWindow() {
    states.forEach(States::endWindow);
  }

  /** Adds these rows, with at most one fetch, and none where the header can answer. */
  public void add(BlockView block, BitSet rows) throws IOException {
    if (rows.isEmpty()) {
      return;
    }
    BlockHeader header = block.header();
    Objects.checkIndex(rows.length() - 1, header.count());
    Grouping grouping = new Grouping(buckets, aggregation.groups(), block);
    boolean isOneGroup = grouping.columns().isEmpty() && rows.cardinality() == header.count();
    int onlyGroup = isOneGroup ? groupsOf(grouping, new int[] {0})[0] : NO_GROUP;
    List<Integer> unanswered = new ArrayList<>();
    for (int i = 0; i < states.size(); i++) {
      if (!addFromHeader(block, i, onlyGroup)) {
        unanswered.add(i);
      }
    }
    if (!isOneGroup || !unanswered.isEmpty()) {
      addFromRows(block, rows, grouping, unanswered);
    }
  }

  /** About how much heap the partial states take. */
  public long estimatedBytes() {
    long bytes = groups.estimatedBytes();
    for (States each : states) {
      bytes += each.estimatedBytes();
    }
    return bytes;
  }

  /** Whether no row has been added or merged since the last drain. */
  public boolean isEmpty() {
    return groups.size() == 0;
  }

  /** Returns the partial states, and forgets them. */
  public byte[] drain() {
    endWindow();
    ByteSink out = new ByteSink();
    groups.write(out);
    for (States each : states) {
      each.drain(out, groups.size());
    }
    groups = new Groups(aggregation);
    return out.toBytes();
  }

  /** Adds what another aggregator of the same aggregation drained. */
  public void merge(byte[] partial) throws IOException {
    ByteSource in = new ByteSource(partial);
    int[] merged = groups.merge(in);
    growStates();
    for (States each : states) {
      each.merge(in, merged);
    }
    in.expectEnd();
  }

  /**
   * The result, by bucket and then by the group columns, NULLs first. Rows are made as they are
   * asked for. Nothing may be added after.
   */
  public List<List<@Nullable Object>> rows() {
    if (groups.columnCount() == 0) {
      groups.numbersOf(new int[0][], 1);
      growStates();
    }
    states.forEach(States::finish);
    return new ResultRows(groups, states);
  }

  /** Returns whether the header has told all that the block adds to this aggregate. */
  private boolean addFromHeader(BlockView block, int index, int onlyGroup) {
    TypedColumn column = columnOf(index);
    ColumnSummary summary = block.summary(column.name());
    return summary != null
        && (summary.countAs(column.type()) == 0
            || (onlyGroup != NO_GROUP && states.get(index).addWhole(summary, onlyGroup)));
  }

  private void addFromRows(
      BlockView block, BitSet rows, Grouping grouping, List<Integer> aggregates)
      throws IOException {
    List<String> needed = grouping.columns();
    for (int index : aggregates) {
      needed.addAll(states.get(index).columnsRead(columnOf(index).name()));
    }
    block.load(needed, rows);
    Slices slices = grouping.slice(rows);
    int[] sliceGroups = groupsOf(grouping, slices.firsts());
    Map<TypedColumn, Input> inputs = new HashMap<>();
    for (int index : aggregates) {
      Input input =
          inputs.computeIfAbsent(columnOf(index), read -> new Input(block, read, rows, slices));
      states.get(index).add(input, sliceGroups);
    }
  }

  private int[] groupsOf(Grouping grouping, int[] rows) {
    int[] found = grouping.groupsOf(rows, groups);
    growStates();
    return found;
  }

  private void growStates() {
    for (States each : states) {
      each.growTo(groups.size());
    }
  }

  private TypedColumn columnOf(int index) {
    return States.columnOf(aggregation.aggregates().get(index));
  }
}
