package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one aggregate for one group. {@link States#of} lists the kinds. */
interface Accumulator {
  /** The columns that {@link #add} reads for an aggregate of this column. */
  default List<String> columnsRead(String column) {
    return List.of(column);
  }

  /** Adds a whole block by its summary, or returns false and adds nothing if that is not enough. */
  default boolean addWhole(ColumnSummary summary) {
    return false;
  }

  /** Adds one slice of a block's rows. */
  void add(Input input, int slice) throws IOException;

  void write(ByteSink out);

  /** Adds a state that was {@linkplain #write written}. */
  void merge(ByteSource in) throws CorruptBlockException;

  @Nullable Object result();

  /** The default suits a state of a few numbers. */
  default long estimatedBytes() {
    return 80;
  }
}
