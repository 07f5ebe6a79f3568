package io.egret.engine.operator;

import io.egret.engine.MemoryReservation;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tracks the latest row of each group over a stream of batches. For one thread.
 *
 * <p>For each batch, call {@link #open}, then {@link #set} and {@link #get} in any order, then
 * {@link #take} with the row numbers that {@code get} returned, and finally {@link #retain}, which
 * invalidates those numbers. Only rows that are still the latest at the end of their batch are
 * copied.
 */
public final class LatestRows implements AutoCloseable {
  /** Below this size, copying the live rows together is not worth its time. */
  private static final int MIN_GARBAGE_BYTES = 16 << 10;

  private final List<Type> types;
  private final MemoryReservation memory;

  /** The retained rows, among which some have been replaced, and then the open batch. */
  private final List<Batch> chunks = new ArrayList<>();

  /** The number of each chunk's first row. */
  private int[] starts = new int[1];

  private boolean isOpen;
  private int retainedRows;
  private long chunkBytes;
  private long compactedBytes;
  private int[] rowOfGroup = {};

  /** For each row of the open batch that was set, its group. */
  private int[] groupOfRow = {};

  /** Scratch space by row number, all zero between calls. */
  private int[] marks = {};

  public LatestRows(List<Type> types, MemoryReservation memory) {
    this.types = List.copyOf(types);
    this.memory = memory;
  }

  /** The batch must stay valid until it is retained. Groups are from zero up to the count. */
  public void open(Batch batch, int groupCount) {
    int known = rowOfGroup.length;
    int groups = groupCount <= known ? known : Math.max(groupCount, known + known / 2);
    int needed = retainedRows + batch.size();
    int rows = needed <= marks.length ? marks.length : needed + retainedRows / 2;
    memory.resize(chunkBytes + (long) Integer.BYTES * ((long) groups + rows + batch.size()));
    if (groups > known) {
      rowOfGroup = Arrays.copyOf(rowOfGroup, groups);
      Arrays.fill(rowOfGroup, known, groups, -1);
    }
    marks = rows > marks.length ? new int[rows] : marks;
    groupOfRow = new int[batch.size()];
    if (chunks.size() == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    starts[chunks.size()] = retainedRows;
    chunks.add(batch);
    isOpen = true;
  }

  /** Makes a row of the open batch the latest of its one group. */
  public void set(int group, int row) {
    rowOfGroup[group] = retainedRows + row;
    groupOfRow[row] = group;
  }

  /** The number of a group's latest row, or -1. */
  public int get(int group) {
    return rowOfGroup[group];
  }

  /**
   * The rows with these numbers, and NULLs for -1. It is lazy, and good while the open batch is.
   */
  public Batch take(int[] numbers) {
    int[] distinct = new int[numbers.length];
    int[] chunkOf = new int[numbers.length];
    int count = 0;
    for (int number : numbers) {
      if (number >= 0 && marks[number] == 0) {
        marks[number] = 1;
        distinct[count] = number;
        chunkOf[count++] = chunkOf(number);
      }
    }
    CountingSort byChunk = new CountingSort(Arrays.copyOf(chunkOf, count), chunks.size());
    int[] sorted = Rows.gather(distinct, byChunk.order());
    List<Batch> parts = new ArrayList<>();
    for (int chunk = 0; chunk < chunks.size(); chunk++) {
      int from = byChunk.start(chunk);
      if (from < byChunk.start(chunk + 1)) {
        int[] rows = new int[byChunk.start(chunk + 1) - from];
        for (int i = 0; i < rows.length; i++) {
          rows[i] = sorted[from + i] - starts[chunk];
          marks[sorted[from + i]] = from + i;
        }
        parts.add(chunks.get(chunk).take(rows));
      }
    }
    int[] positions = new int[numbers.length];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = numbers[i] < 0 ? -1 : marks[numbers[i]];
    }
    for (int number : sorted) {
      marks[number] = 0;
    }
    return Batch.lazy(
        positions.length,
        types.size(),
        column ->
            Vectors.concat(
                    types.get(column), parts.stream().map(part -> part.column(column)).toList())
                .takeOrNull(positions));
  }

  /** Copies what it needs of the open batch, if there is one, and lets go of it. */
  public void retain() {
    if (!isOpen) {
      return;
    }
    isOpen = false;
    Batch batch = chunks.remove(chunks.size() - 1);
    int[] live = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < live.length && rowOfGroup.length > 0; row++) {
      if (rowOfGroup[groupOfRow[row]] == retainedRows + row) {
        rowOfGroup[groupOfRow[row]] = retainedRows + count;
        live[count++] = row;
      }
    }
    if (count > 0) {
      add(batch.take(Arrays.copyOf(live, count)).materialize());
      if (chunkBytes > 2 * compactedBytes + MIN_GARBAGE_BYTES) {
        compact();
      }
    }
  }

  /** The mean size of a retained row. */
  public long bytesPerRow() {
    return chunkBytes / Math.max(1, retainedRows);
  }

  @Override
  public void close() {
    chunks.clear();
    memory.close();
  }

  private void add(Batch chunk) {
    memory.resize(memory.bytes() + chunk.retainedBytes());
    chunkBytes += chunk.retainedBytes();
    retainedRows += chunk.size();
    chunks.add(chunk);
  }

  /** Drops the rows that have been replaced. */
  private void compact() {
    int[] groups =
        IntStream.range(0, rowOfGroup.length).filter(group -> rowOfGroup[group] >= 0).toArray();
    Batch live = take(Rows.gather(rowOfGroup, groups)).materialize();
    for (int row = 0; row < groups.length; row++) {
      rowOfGroup[groups[row]] = row;
    }
    memory.resize(memory.bytes() - chunkBytes);
    chunks.clear();
    chunkBytes = 0;
    retainedRows = 0;
    add(live);
    compactedBytes = chunkBytes;
  }

  private int chunkOf(int number) {
    if (number >= starts[chunks.size() - 1]) {
      return chunks.size() - 1;
    }
    int found = Arrays.binarySearch(starts, 0, chunks.size(), number);
    return found >= 0 ? found : -found - 2;
  }
}
