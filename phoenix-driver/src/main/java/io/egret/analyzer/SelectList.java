package io.egret.analyzer;

import io.egret.analyzer.scope.ColumnResolver;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.sql.SqlLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A select list with {@code *} expanded. It resolves the aliases and positions by which other
 * clauses refer to its items.
 */
final class SelectList {
  private final Binder binder;
  private final List<Query.Item> items = new ArrayList<>();
  private final Map<String, Expr> aliases = new HashMap<>();

  /** An item may use the aliases of those before it. */
  SelectList(List<Query.Item> typed, Binder binder) {
    this.binder = binder;
    for (Query.Item item : typed) {
      if (item.expr() instanceof Expr.Star star) {
        items.addAll(expand(star));
        continue;
      }
      Expr expr = aliases.isEmpty() ? item.expr() : withAliases(item.expr());
      boolean isAlias =
          item.alias() == null && item.expr() instanceof Expr.Name && !expr.equals(item.expr());
      Query.Item resolved =
          new Query.Item(expr, isAlias ? ((Expr.Name) item.expr()).dotted() : item.alias());
      items.add(resolved);
      if (item.alias() != null
          || (item.expr() instanceof Expr.Name name && name.parts().size() > 1)) {
        aliases.putIfAbsent(label(resolved), expr);
      }
    }
  }

  private List<Query.Item> expand(Expr.Star star) {
    List<Query.Item> all = new ArrayList<>(binder.scope().expand(star));
    for (Expr.Name name : star.except()) {
      if (!all.removeIf(item -> isNamed(item, name))) {
        throw notInStar(name, all);
      }
    }
    for (Query.Item replacement : star.replace()) {
      Expr.Name name =
          new Expr.Name(
              List.of(Objects.toString(replacement.alias(), "")),
              false,
              replacement.expr().location());
      if (all.stream().noneMatch(item -> isNamed(item, name))) {
        throw notInStar(name, all);
      }
      all.replaceAll(
          item -> isNamed(item, name) ? new Query.Item(replacement.expr(), item.alias()) : item);
    }
    return all;
  }

  private boolean isNamed(Query.Item item, Expr.Name name) {
    return name.matches(label(item))
        || (binder.scope().qualifies(name)
            && binder.meaning(name).equals(binder.meaning(item.expr())));
  }

  private SqlError notInStar(Expr.Name name, List<Query.Item> all) {
    return SqlErrorCode.UNKNOWN_COLUMN.at(
        name.location(),
        "* has no column "
            + name.dotted()
            + SpellingSuggestions.hint(name.dotted(), all.stream().map(this::label).toList()));
  }

  List<Query.Item> items() {
    return items;
  }

  List<Expr> expressions() {
    return items.stream().map(Query.Item::expr).toList();
  }

  void addFirst(Query.Item item) {
    items.add(0, item);
  }

  /** Changes each item's expression to one at the same location, which keeps its label. */
  void respell(UnaryOperator<Expr> spelling) {
    items.replaceAll(item -> new Query.Item(spelling.apply(item.expr()), item.alias()));
  }

  String label(Query.Item item) {
    if (item.alias() != null) {
      return item.alias();
    }
    return item.expr() instanceof Expr.Name name
        ? binder.label(name)
        : item.expr().location().text();
  }

  /** The item that an integer counts to, if the expression is one. */
  Optional<Expr> atPosition(Expr expr) {
    if (!(expr instanceof Expr.Literal literal && literal.value() instanceof Long position)) {
      return Optional.empty();
    }
    if (position < 1 || position > items.size()) {
      throw SqlErrorCode.UNKNOWN_COLUMN.at(
          expr.location(),
          "The select list has columns 1 to " + items.size() + ", not " + position);
    }
    return Optional.of(items.get(position.intValue() - 1).expr());
  }

  /** The item that has the expression as its alias, or as its name after a table's. */
  private Optional<Expr> aliased(Expr expr) {
    return expr instanceof Expr.Name name
        ? ColumnResolver.match(name, aliases.keySet()).map(aliases::get)
        : Optional.empty();
  }

  /**
   * What an item of ORDER BY means: a position, an alias, or an expression that may hold aliases.
   */
  Expr sortedBy(Expr expr, UnaryOperator<Expr> withAliases) {
    return atPosition(expr).or(() -> aliased(expr)).orElseGet(() -> withAliases.apply(expr));
  }

  /** Replaces each select alias in the expression with its item, unless a column has that name. */
  Expr withAliases(Expr expr) {
    return SqlLimits.checked(withAliases(expr, binder::knows));
  }

  /**
   * Replaces aliases above a GROUP BY, where an alias also wins over a column that is not a
   * grouping key.
   */
  Expr withAliasesAbove(List<Expr> keys, Expr expr) {
    List<Object> grouped = keys.stream().map(binder::meaning).toList();
    return SqlLimits.checked(
        withAliases(expr, name -> binder.knows(name) && grouped.contains(binder.meaning(name))));
  }

  private Expr withAliases(Expr expr, Predicate<Expr.Name> isColumn) {
    if (expr instanceof Expr.Call call) {
      boolean takesFields =
          AggregateCalls.isAggregate(call)
              || SeriesCall.isSeries(call)
              || FillCalls.of(call).isPresent();
      Predicate<Expr.Name> inside = takesFields ? binder::knows : isColumn;
      return call.map(part -> withAliases(part, inside));
    }
    return expr instanceof Expr.Name name
        ? aliased(name).filter(item -> !isColumn.test(name)).orElse(expr)
        : expr;
  }
}
