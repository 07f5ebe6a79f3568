package io.egret.row;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stream of rows, which holds resources until it is closed. Each row is the reader's to change.
 */
public interface Rows extends AutoCloseable {
  /** The next row, or null after the last. */
  @Nullable Row next();

  @Override
  void close();

  /** Makes a stream's rows. */
  interface Source {
    @Nullable Row next();
  }

  static Rows of(Source source, Runnable close) {
    return new Rows() {
      @Override
      public @Nullable Row next() {
        return source.next();
      }

      @Override
      public void close() {
        close.run();
      }
    };
  }

  static Rows of(List<Row> rows) {
    Iterator<Row> remaining = rows.iterator();
    return of(() -> remaining.hasNext() ? remaining.next() : null, () -> {});
  }

  default Rows filter(Predicate<Row> test) {
    return of(
        () -> {
          Row row = next();
          while (row != null && !test.test(row)) {
            row = next();
          }
          return row;
        },
        this::close);
  }

  /** Lets the action change each row as it passes. */
  default Rows peek(Consumer<Row> action) {
    return filter(
        row -> {
          action.accept(row);
          return true;
        });
  }

  /** Skips some rows and ends after some more, without reading any further. */
  default Rows slice(long offset, long limit) {
    long[] skipped = {0};
    long[] given = {0};
    Rows rest = filter(row -> skipped[0]++ >= offset);
    return of(() -> given[0]++ < limit ? rest.next() : null, this::close);
  }

  /** These rows, then others, which are opened only when these have ended. */
  default Rows followedBy(Supplier<Rows> others) {
    List<Rows> opened = new ArrayList<>(List.of(this));
    return of(
        () -> {
          Row row = opened.get(opened.size() - 1).next();
          if (row == null && opened.size() == 1) {
            opened.add(others.get());
            return opened.get(1).next();
          }
          return row;
        },
        () -> opened.forEach(Rows::close));
  }

  /** Reads the first rows now, so that a failure among them comes before any row is used. */
  default Rows readAhead(int count) {
    List<Row> first = new ArrayList<>();
    try {
      slice(0, count).peek(first::add).filter(row -> false).next();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    Rows ahead = of(first);
    boolean ended = first.size() < count;
    return of(
        () -> {
          Row row = ahead.next();
          return row != null || ended ? row : next();
        },
        this::close);
  }

  /** Reads all rows and closes the stream. */
  default void drain(Consumer<Row> action) {
    try (Rows rows = this) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        action.accept(row);
      }
    }
  }
}
