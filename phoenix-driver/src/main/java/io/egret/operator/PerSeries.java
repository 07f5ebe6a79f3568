package io.egret.operator;

import io.egret.phoenix.Operators;
import io.egret.row.Row;
import io.egret.row.Term;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something for each series, found by the terms that name a row's series. */
public final class PerSeries<T> {
  private final Function<Row, byte[][]> names;
  private final TreeMap<byte[][], T> states =
      new TreeMap<>((left, right) -> Arrays.compare(left, right, Arrays::compareUnsigned));

  public PerSeries(List<Term> series) {
    this.names = Operators.sortBytes(series);
  }

  public @Nullable T get(Row row) {
    return states.get(names.apply(row));
  }

  public void put(Row row, T state) {
    states.put(names.apply(row), state);
  }

  /** What this row's series has, which is made if the row is its first. */
  T of(Row row, Function<Row, T> start) {
    return states.computeIfAbsent(names.apply(row), name -> start.apply(row));
  }

  /** In the order of the terms, NULLs first. */
  Collection<T> all() {
    return states.values();
  }
}
