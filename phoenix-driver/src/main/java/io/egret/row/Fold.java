package io.egret.row;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate function: its type, and the state that it keeps for each group. */
public record Fold(SqlType type, Supplier<State> start) {
  /** What one group has seen so far. */
  public interface State {
    void add(Row row);

    @Nullable Object result();
  }
}
