package io.egret.engine.scan;

import io.egret.block.Block;
import io.egret.block.BlockView;
import io.egret.block.column.ColumnSummary;
import io.egret.block.template.MessageIndex;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Statistics;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import io.egret.event.Event;
import io.egret.event.Reserved;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of one block as vectors, each decoded once. For one thread. */
public final class BlockReader {
  private final Block stored;
  private final BlockView view;
  private final Map<String, Function<Event, byte[]>> eventColumns;
  private final VectorCache cache;
  private final Map<ScanColumn, Vector> decoded = new HashMap<>();
  private @Nullable MessageIndex messageIndex;

  /**
   * Reads a block.
   *
   * @param view the block with its extracted columns
   * @param eventColumns columns that are computed from each whole stored event, by name
   */
  public BlockReader(
      Block stored,
      BlockView view,
      Map<String, Function<Event, byte[]>> eventColumns,
      VectorCache cache) {
    this.cache = cache;
    this.stored = stored;
    this.view = view;
    this.eventColumns = eventColumns;
  }

  public BlockView view() {
    return view;
  }

  /** Some neighbouring rows. Nothing is read until a column of the batch is asked for. */
  public Batch rows(List<ScanColumn> columns, int from, int to) {
    return new BlockBatch(columns, to - from == size() ? null : Rows.range(from, to));
  }

  /** Whether the messages are stored as templates, and so have a {@link #messageIndex}. */
  boolean hasMessageIndex() {
    return stored.computes(Reserved.MESSAGE)
        && Objects.equals(view.summary(Reserved.MESSAGE), stored.summary(Reserved.MESSAGE));
  }

  MessageIndex messageIndex() {
    MessageIndex index = messageIndex != null ? messageIndex : cache.getIndex();
    if (index == null) {
      try {
        index = stored.indexMessages();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      cache.putIndex(index);
    }
    messageIndex = index;
    return index;
  }

  /** The block's row for each row of a batch that was taken from {@link #rows}. */
  int[] rowsOf(Batch batch) {
    int[] rows = ((BlockBatch) batch).rows;
    return rows != null ? rows : Rows.range(0, size());
  }

  private int size() {
    return view.header().count();
  }

  private Vector read(ScanColumn column, int @Nullable [] rows) throws IOException {
    Function<Event, byte[]> ofEvent = eventColumns.get(column.name());
    if (ofEvent != null) {
      return fromEvents(column.type(), ofEvent, rows);
    }
    Vector all = decoded.get(column);
    if (all == null) {
      all = cachedOrDecoded(column, rows);
    }
    return rows == null ? all : all.take(rows);
  }

  /** A vector of all rows. A column that is computed may be right only in these. */
  @SuppressWarnings("ReferenceEquality") // Each column of a header has a summary of its own.
  private Vector cachedOrDecoded(ScanColumn column, int @Nullable [] rows) throws IOException {
    ColumnSummary summary = view.summary(column.name());
    String constant = summary == null ? null : summary.constant(size());
    if (constant != null) {
      return Vectors.constant(column.type(), column.read(constant), size());
    }
    // A field that is extracted on read has no summary. Its values depend on the query's datatypes.
    VectorCache.Key key =
        summary == null || summary.present() == 0
            ? null
            : new VectorCache.Key(column, summary != stored.summary(column.name()));
    Vector cached = key == null ? null : cache.get(key);
    Vector vector = cached != null ? cached : decode(column, rows);
    if (cached != null || !view.isPartial(column.name())) {
      decoded.put(column, vector);
      if (key != null && cached == null) {
        cache.put(key, vector);
      }
    }
    return vector;
  }

  private Vector decode(ScanColumn column, int @Nullable [] rows) throws IOException {
    if (column.equals(ScanColumn.TIME)) {
      return new LongVector(Type.TIMESTAMP, view.times(), null);
    }
    view.load(List.of(column.name()), setOf(view.computes(column.name()) ? rows : null));
    return ColumnDecoder.decode(view.column(column.name()), column.type(), size());
  }

  private Vector fromEvents(Type type, Function<Event, byte[]> ofEvent, int @Nullable [] rows)
      throws IOException {
    BitSet wanted = setOf(rows);
    Vector values = Vectors.of(type, stored.events(wanted, null).stream().map(ofEvent).toList());
    return rows == null
        ? values
        : values.take(Rows.gather(Rows.invert(wanted.stream().toArray(), size()), rows));
  }

  private BitSet setOf(int @Nullable [] rows) {
    BitSet set = new BitSet(size());
    if (rows == null) {
      set.set(0, size());
    } else {
      for (int row : rows) {
        set.set(row);
      }
    }
    return set;
  }

  /**
   * A lazy batch over the block. Taking rows only narrows the selection, so a field is extracted
   * just for the rows that remain.
   */
  private final class BlockBatch extends Batch {
    private final List<ScanColumn> columns;

    /** Null for all. */
    private final int @Nullable [] rows;

    BlockBatch(List<ScanColumn> columns, int @Nullable [] rows) {
      super(rows == null ? BlockReader.this.size() : rows.length, columns.size());
      this.columns = columns;
      this.rows = rows;
    }

    @Override
    public @Nullable Statistics statistics(int column) {
      ScanColumn read = columns.get(column);
      return rows != null || eventColumns.containsKey(read.name())
          ? null
          : read.statisticsIn(view.summary(read.name()));
    }

    @Override
    public Batch take(int[] chosen) {
      return new BlockBatch(columns, rows == null ? chosen : Rows.gather(rows, chosen));
    }

    @Override
    protected Vector load(int column) {
      try {
        return read(columns.get(column), rows);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
