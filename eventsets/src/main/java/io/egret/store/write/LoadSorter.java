package io.egret.store.write;

import static java.util.Objects.requireNonNull;

import io.egret.block.batch.EventBatch;
import io.egret.block.batch.RowCopier;
import io.egret.event.Layout;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.store.send.SortedRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a load that is larger than its buffer, so that each span gets one run of full blocks and
 * the packer has nothing to do. For one thread.
 *
 * <p>A span whose events come in order is written as it goes, but for its last two blocks, which
 * wait for stragglers. Any other span is spilled as sorted runs, and merged at the end.
 */
final class LoadSorter implements Closeable {
  private final RowKeys rowKeys;
  private final boolean lastWins;
  private final long bufferBytes;
  private final LoadMerger.Output output;

  /** The last row that each span has been given. It is {@link RowKey#MAX} once one is spilled. */
  private final Map<RowKey, RowKey> lastRows = new HashMap<>();

  private @Nullable RunFile spilled;

  LoadSorter(RowKeys rowKeys, boolean lastWins, long bufferBytes, LoadMerger.Output output) {
    this.rowKeys = rowKeys;
    this.lastWins = lastWins;
    this.bufferBytes = bufferBytes;
    this.output = output;
  }

  /** Where a span's last two blocks start. */
  static int tailOf(SortedRows sorted, SortedRows.Span span) {
    int[] cuts = sorted.blockCuts(span);
    return cuts[Math.max(0, cuts.length - 3)];
  }

  /** Takes a full buffer, and puts the rows that it holds back into the next. */
  void drain(EventBatch full, EventBatch next) throws IOException {
    SortedRows sorted = SortedRows.of(full, full.allRows(), rowKeys, lastWins);
    RowCopier copier = new RowCopier(full);
    IntStream.Builder toWrite = IntStream.builder();
    IntStream.Builder toSpill = IntStream.builder();
    for (SortedRows.Span span : sorted.spans()) {
      int tail = isInOrder(sorted, span) ? tailOf(sorted, span) : span.from();
      int[] rest = sorted.rows(tail, span.to());
      Arrays.stream(sorted.rows(span.from(), tail)).forEach(toWrite);
      if (tail > span.from()
          && next.heapBytes() + Arrays.stream(rest).mapToLong(full::heapBytes).sum()
              <= bufferBytes / 2) {
        lastRows.put(span.key(), rowKeys.rowOf(span.key(), full.id(sorted.row(tail - 1))));
        sorted.copy(tail, span.to(), copier, next);
      } else {
        lastRows.put(span.key(), RowKey.MAX);
        Arrays.stream(rest).forEach(toSpill);
      }
    }
    output.accept(full, toWrite.build().toArray());
    spill(full, toSpill.build().toArray());
    if (spilled != null && spilled.mergeBytes() > bufferBytes) {
      mergeSpilled();
    }
  }

  /** Takes the last buffer, and writes all that is left. */
  void finish(EventBatch last) throws IOException {
    if (spilled == null) {
      output.accept(last, last.allRows());
    } else {
      SortedRows sorted = SortedRows.of(last, last.allRows(), rowKeys, lastWins);
      spill(last, sorted.rows(0, sorted.size()));
      mergeSpilled();
    }
    lastRows.clear();
  }

  @Override
  public void close() throws IOException {
    if (spilled != null) {
      spilled.close();
      spilled = null;
    }
  }

  /** Whether the span's rows follow those before, and later ones are likely to follow these. */
  private boolean isInOrder(SortedRows sorted, SortedRows.Span span) {
    EventBatch batch = sorted.batch();
    int first = sorted.row(span.from());
    int last = sorted.row(span.to() - 1);
    return (rowKeys.layout() == Layout.TK || sorted.hasOneKey(span))
        && last - first >= (span.to() - span.from()) / 2
        && IntStream.range(span.from(), span.to())
            .allMatch(at -> batch.stream(sorted.row(at)) == batch.stream(first))
        && lastRows
            .getOrDefault(span.key(), RowKey.MIN)
            .isBefore(rowKeys.rowOf(span.key(), batch.id(first)));
  }

  private void spill(EventBatch batch, int[] rows) throws IOException {
    if (rows.length > 0) {
      spilled = spilled != null ? spilled : new RunFile(rowKeys);
      spilled.add(batch, rows);
    }
  }

  private void mergeSpilled() throws IOException {
    requireNonNull(spilled).mergeInto(new LoadMerger(rowKeys, lastWins, bufferBytes / 2, output));
    close();
    lastRows.values().removeIf(RowKey.MAX::equals);
  }
}
