package io.egret.sql;

import java.util.List;
import java.util.stream.Stream;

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

  /** A join, which keeps the unmatched rows of neither side, one or both. */
  record Join(From left, From right, boolean keepsLeft, boolean keepsRight, List<Expr> on)
      implements From {
    @Override
    public Stream<String> aliases() {
      return Stream.concat(left.aliases(), right.aliases());
    }
  }
}
