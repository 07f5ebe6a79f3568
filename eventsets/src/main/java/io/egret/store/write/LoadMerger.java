package io.egret.store.write;

import io.egret.block.batch.EventBatch;
import io.egret.block.batch.EventBatch.Label;
import io.egret.block.batch.EventBatchCodec;
import io.egret.block.batch.RowCopier;
import io.egret.event.Layout;
import io.egret.rowkey.RowKeys;
import io.egret.store.send.RowKeyComparator;
import io.egret.store.send.SortedRows;
import io.egret.text.Utf8;
import java.io.IOException;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges a load's sorted runs, which arrive as pieces in the order of their first rows. It holds
 * only the pieces that overlap, so its memory does not grow with the input. Its output batches end
 * at block boundaries.
 */
public final class LoadMerger {
  /** Takes sorted rows of a batch, and must be done with it when it returns from the next call. */
  public interface Output {
    void accept(EventBatch batch, int[] rows) throws IOException;
  }

  private final RowKeys rowKeys;
  private final long batchBytes;
  private final Output output;
  private final PriorityQueue<Piece> open;
  private EventBatch merged = new EventBatch();
  private EventBatch spare = new EventBatch();
  private long outputAtBytes;

  /** Of the events with one identity, it keeps the first in the input, or else the last. */
  public LoadMerger(RowKeys rowKeys, boolean lastWins, long batchBytes, Output output) {
    Comparator<Piece> inInput =
        Comparator.<Piece>comparingInt(piece -> piece.input)
            .thenComparingLong(piece -> piece.offset);
    Comparator<Piece> byRow = Piece::compareRows;
    this.rowKeys = rowKeys;
    this.batchBytes = batchBytes;
    this.outputAtBytes = batchBytes;
    this.output = output;
    this.open = new PriorityQueue<>(byRow.thenComparing(lastWins ? inInput.reversed() : inInput));
  }

  /** Adds the {@link EncodedRun#bytes} of a piece, with where in which input its run was read. */
  public void add(byte[] bytes, int input, long offset) throws IOException {
    Piece piece = new Piece(sort(EventBatchCodec.decode(bytes)), input, offset);
    takeBefore(piece);
    open.add(piece);
  }

  public void finish() throws IOException {
    takeBefore(null);
    if (merged.size() > 0) {
      output.accept(merged, merged.allRows());
    }
  }

  private void takeBefore(@Nullable Piece bound) throws IOException {
    while (!open.isEmpty() && open.element().isBefore(bound)) {
      Piece first = open.remove();
      while (!open.isEmpty() && open.element().compareRows(first) == 0) {
        Piece loser = open.remove();
        if (loser.advance()) {
          open.add(loser);
        }
      }
      boolean hasMore;
      do {
        first.copier.copy(first.row(), merged);
        hasMore = first.advance();
      } while (hasMore && first.isBefore(open.peek()) && first.isBefore(bound));
      if (hasMore) {
        open.add(first);
      }
      if (merged.heapBytes() >= outputAtBytes) {
        outputAllButTail();
      }
    }
  }

  private void outputAllButTail() throws IOException {
    SortedRows sorted = sort(merged);
    int tail = LoadSorter.tailOf(sorted, sorted.spans().get(sorted.spans().size() - 1));
    if (tail > 0) {
      EventBatch full = merged;
      output.accept(full, sorted.rows(0, tail));
      merged = spare;
      spare = full;
      merged.clear();
      sorted.copy(tail, sorted.size(), new RowCopier(full), merged);
    }
    outputAtBytes = Math.max(batchBytes, merged.heapBytes() + batchBytes / 2);
  }

  private SortedRows sort(EventBatch batch) {
    return SortedRows.of(batch, batch.allRows(), rowKeys, /* lastWins= */ false);
  }

  /** A piece, and how far it has been taken. */
  private final class Piece {
    final SortedRows rows;
    final RowCopier copier;
    final int input;
    final long offset;
    private int position;
    private int span;

    Piece(SortedRows rows, int input, long offset) {
      this.rows = rows;
      this.copier = new RowCopier(rows.batch());
      this.input = input;
      this.offset = offset;
    }

    int row() {
      return rows.row(position);
    }

    boolean advance() {
      if (++position == rows.spans().get(span).to()) {
        span++;
      }
      return position < rows.size();
    }

    /** Null comes after all rows. */
    boolean isBefore(@Nullable Piece other) {
      return other == null || compareRows(other) < 0;
    }

    int compareRows(Piece other) {
      int bySpan = rows.spans().get(span).key().compareTo(other.rows.spans().get(other.span).key());
      if (bySpan != 0) {
        return bySpan;
      }
      EventBatch mine = rows.batch();
      EventBatch theirs = other.rows.batch();
      int byKey = Utf8.compare(mine.label(row(), Label.KEY), theirs.label(other.row(), Label.KEY));
      return RowKeyComparator.compareInSpan(
          rowKeys.layout() != Layout.TK, byKey, mine, row(), theirs, other.row());
    }
  }
}
