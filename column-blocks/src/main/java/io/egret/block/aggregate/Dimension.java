package io.egret.block.aggregate;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What one column of the groups, or the bucket, is in each row of one block. */
interface Dimension {
  /** The column that has to be read, or null if the header tells that all rows are alike. */
  @Nullable String column();

  /** Only if there is a {@link #column}, which must be loaded. */
  Codes codes() throws IOException;

  /** What a code stands for. Without a {@link #column}, the only code is zero. */
  @Nullable Object value(int code);
}
