package io.egret.engine.function.text;

import static io.egret.engine.vector.Type.VARCHAR;

import io.egret.engine.function.kernel.Kernels;
import io.egret.engine.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/** Builds a vector of substrings of another vector's texts, without copying any bytes. */
final class SubstringBuilder {
  private final byte[] bytes;
  private final int[] starts;
  private final int[] ends;
  private boolean @Nullable [] nulls;

  SubstringBuilder(BytesVector source) {
    bytes = source.bytes();
    starts = new int[source.size()];
    ends = new int[source.size()];
  }

  /** A row that is never set is the empty text. */
  void set(int row, int from, int to) {
    starts[row] = from;
    ends[row] = to;
  }

  void setNull(int row) {
    nulls = Kernels.withNull(nulls, row, starts.length);
  }

  BytesVector build() {
    return new BytesVector(VARCHAR, bytes, starts, ends, nulls);
  }
}
