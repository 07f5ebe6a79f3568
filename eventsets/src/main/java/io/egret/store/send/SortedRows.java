package io.egret.store.send;

import io.egret.block.BlockWriter;
import io.egret.block.batch.EventBatch;
import io.egret.block.batch.EventBatch.Label;
import io.egret.block.batch.RowCopier;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of a batch in the order of a layout, with one row for each identity. Immutable. */
public final class SortedRows {
  private final EventBatch batch;
  private final int[] rows;
  private final List<Span> spans;

  /** The positions that a span has: from {@code from} up to but not including {@code to}. */
  public record Span(RowKey key, int from, int to) {}

  /** The positions of one block within a span. */
  public record BlockRange(Span span, int from, int to) {
    public boolean isFirst() {
      return from == span.from();
    }

    public boolean isLast() {
      return to == span.to();
    }
  }

  private SortedRows(EventBatch batch, int[] rows, List<Span> spans) {
    this.batch = batch;
    this.rows = rows;
    this.spans = spans;
  }

  /**
   * Sorts rows. That takes linear time if they are in order already.
   *
   * @param lastWins whether the last row of an identity is kept, or the first
   */
  public static SortedRows of(EventBatch batch, int[] given, RowKeys rowKeys, boolean lastWins) {
    RowKeyComparator order = new RowKeyComparator(batch, given, rowKeys);
    int[] rows = given.clone();
    sort(rows, new int[rows.length / 2], 0, rows.length, order);
    int count = 0;
    for (int row : rows) {
      if (count == 0 || order.compare(rows[count - 1], row) != 0) {
        rows[count++] = row;
      } else if (lastWins) {
        rows[count - 1] = row;
      }
    }
    List<Span> spans = new ArrayList<>();
    for (int from = 0, to = 1; to <= count; to++) {
      if (to == count || !order.inSameSpan(rows[from], rows[to])) {
        spans.add(new Span(order.spanOf(rows[from]), from, to));
        from = to;
      }
    }
    return new SortedRows(batch, Arrays.copyOf(rows, count), spans);
  }

  public EventBatch batch() {
    return batch;
  }

  public int size() {
    return rows.length;
  }

  /** The row of the batch at a position. */
  public int row(int position) {
    return rows[position];
  }

  public int[] rows(int from, int to) {
    return Arrays.copyOfRange(rows, from, to);
  }

  public List<Span> spans() {
    return spans;
  }

  /** The positions at which a span's blocks start, and then its end. */
  public int[] blockCuts(Span span) {
    return BlockWriter.cuts(span.from(), span.to(), at -> batch.rawBytes(rows[at]));
  }

  /** The blocks of all spans, in order. */
  public List<BlockRange> blocks() {
    List<BlockRange> blocks = new ArrayList<>();
    for (Span span : spans) {
      int[] cuts = blockCuts(span);
      for (int next = 1; next < cuts.length; next++) {
        blocks.add(new BlockRange(span, cuts[next - 1], cuts[next]));
      }
    }
    return blocks;
  }

  /** Appends the rows at some positions to another batch. */
  public void copy(int from, int to, RowCopier copier, EventBatch target) {
    for (int at = from; at < to; at++) {
      copier.copy(rows[at], target);
    }
  }

  public boolean hasOneKey(Span span) {
    return batch.code(rows[span.from()], Label.KEY) == batch.code(rows[span.to() - 1], Label.KEY);
  }

  /** A stable merge sort. The JDK has none for primitives with a comparator. */
  private static void sort(int[] rows, int[] spare, int from, int to, RowKeyComparator order) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(rows, spare, from, middle, order);
    sort(rows, spare, middle, to, order);
    if (order.compare(rows[middle - 1], rows[middle]) <= 0) {
      return;
    }
    int leftCount = middle - from;
    System.arraycopy(rows, from, spare, 0, leftCount);
    for (int left = 0, right = middle, at = from; left < leftCount; at++) {
      boolean takesRight = right < to && order.compare(rows[right], spare[left]) < 0;
      rows[at] = takesRight ? rows[right++] : spare[left++];
    }
  }
}
