package io.egret.sql;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a SELECT reads. */
public sealed interface From {
  /** The names by which columns can be qualified. */
  Stream<String> aliases();

  /** An EventSet or a Phoenix table. */
  record Table(Expr.Name name, String alias) implements From {
    @Override
    public Stream<String> aliases() {
      return Stream.of(alias);
    }
  }

  /** A query in parentheses. Its alias may be empty. */
  record Derived(Query query, String alias) implements From {
    @Override
    public Stream<String> aliases() {
      return Stream.of(alias);
    }
  }

  /**
   * Each left event with the last right event up to its time.
   *
   * @param strict whether the right event must be earlier
   * @param within how much earlier it may be
   */
  record TimeJoin(
      From left, From right, List<Expr> on, boolean strict, @Nullable Expr within, Place place)
      implements From {
    @Override
    public Stream<String> aliases() {
      return Stream.concat(left.aliases(), right.aliases());
    }
  }

  /**
   * Each row with the fields that a table function finds in it.
   *
   * @param outer whether a row in which it finds none is kept
   */
  record Apply(From left, Expr.Call function, String alias, boolean outer) implements From {
    @Override
    public Stream<String> aliases() {
      return Stream.concat(left.aliases(), Stream.of(alias));
    }
  }

  /** A join, which keeps the unmatched rows of neither side, one or both. */
  record Join(From left, From right, boolean keepsLeft, boolean keepsRight, List<Expr> on)
      implements From {
    @Override
    public Stream<String> aliases() {
      return Stream.concat(left.aliases(), right.aliases());
    }
  }
}
