package io.egret.analyzer;

import io.egret.analyzer.scalar.Buckets;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Form;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.plan.AggregateExpression;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.ExpandNode;
import io.egret.plan.PlanNode.UnionNode;
import io.egret.plan.PlanNode.ValuesNode;
import io.egret.plan.Projection;
import io.egret.plan.Symbols;
import io.egret.sql.Expr;
import io.egret.sql.SqlErrorCode;
import io.egret.sql.SqlLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plans ROLLUP, CUBE and GROUPING SETS. Each row is copied once for each set, with the set's number
 * and with NULL in the keys that the set lacks. A single aggregation then groups all the copies.
 *
 * @param sets the keys of each, as they were written
 */
record GroupingSets(List<List<Expr>> sets) {
  /** The sets that the items of a GROUP BY make together. Mostly there is one. */
  static GroupingSets of(List<Expr> items) {
    List<List<Expr>> sets = List.of(List.of());
    for (Expr item : items) {
      List<List<Expr>> choices = setsOf(item);
      checkCount((long) sets.size() * choices.size(), item);
      sets =
          sets.stream()
              .flatMap(
                  set ->
                      choices.stream()
                          .map(choice -> Stream.concat(set.stream(), choice.stream()).toList()))
              .toList();
    }
    return new GroupingSets(sets);
  }

  GroupingSets map(UnaryOperator<Expr> mapping) {
    return new GroupingSets(sets.stream().map(set -> set.stream().map(mapping).toList()).toList());
  }

  List<Expr> keys() {
    return sets.stream().flatMap(List::stream).distinct().toList();
  }

  /** The value of {@code grouping(...)}, given the column with a group's set. */
  Expression grouping(Expr.Call call, Reference number, Binder binder) {
    List<Expression> parts = new ArrayList<>();
    for (List<Expr> set : sets) {
      long bits = 0;
      for (Expr key : call.arguments()) {
        if (!has(keys(), key, binder)) {
          throw SqlErrorCode.GROUPING.at(
              key.location(),
              "grouping takes keys of GROUP BY, and " + key.location().excerpt() + " is none");
        }
        bits = 2 * bits + (has(set, key, binder) ? 0 : 1);
      }
      parts.addAll(
          List.of(
              Expressions.compare(
                  number, ComparisonOperator.EQUAL, Expressions.constant(parts.size() / 2L)),
              Expressions.constant(bits)));
    }
    parts.add(Expressions.nullOf(Type.BIGINT));
    return sets.size() == 1 ? parts.get(1) : new Expression.SpecialForm(Form.CASE, parts);
  }

  /**
   * Turns a plain grouping into one by all sets. The syntax is that of its keys, in their order.
   */
  AggregateNode expand(AggregateNode plain, List<Expr> syntax, Reference number, Binder binder) {
    Symbols symbols = binder.analyzer().symbols();
    Projection inputs = new Projection(symbols);
    List<Reference> columns = new ArrayList<>();
    List<Expression> sources = new ArrayList<>();
    Function<Expression, Reference> copy =
        value -> {
          columns.add(symbols.add(value));
          sources.add(inputs.add(value));
          return columns.get(columns.size() - 1);
        };
    Map<Reference, Expression> keys = new LinkedHashMap<>();
    plain.keys().forEach((key, value) -> keys.put(key, copy.apply(value)));
    Map<Reference, AggregateExpression> calls = new LinkedHashMap<>();
    plain
        .calls()
        .forEach(
            (result, call) -> calls.put(result, call.withArgument().withArguments(copy::apply)));
    columns.add(symbols.add(number));
    keys.put(number, columns.get(columns.size() - 1));

    List<List<Expression>> copies = new ArrayList<>();
    List<List<Expression>> blanks = new ArrayList<>();
    for (List<Expr> set : sets) {
      long id = copies.size();
      copies.add(
          row(
              sources,
              id,
              column -> column >= syntax.size() || has(set, syntax.get(column), binder)));
      if (set.isEmpty()) {
        blanks.add(row(sources, id, column -> false));
      }
    }
    PlanNode rows = new ExpandNode(inputs.over(plain.input()), columns, copies);
    if (blanks.isEmpty()) {
      return new AggregateNode(rows, keys, calls);
    }
    // A grand total exists even for empty input, so add a row of NULLs, which every aggregate
    // skips.
    Map<Reference, List<Expression>> both = new LinkedHashMap<>();
    columns.forEach(column -> both.put(column, List.of(column, column)));
    return new AggregateNode(
        new UnionNode(List.of(rows, new ExpandNode(new ValuesNode(), columns, blanks)), both),
        keys,
        calls);
  }

  private static List<Expression> row(List<Expression> sources, long id, IntPredicate keeps) {
    return Stream.concat(
            IntStream.range(0, sources.size())
                .mapToObj(
                    column ->
                        keeps.test(column)
                            ? sources.get(column)
                            : Expressions.nullOf(sources.get(column).type())),
            Stream.of(Expressions.constant(id)))
        .toList();
  }

  private static boolean has(List<Expr> keys, Expr key, Binder binder) {
    return keys.stream().map(binder::meaning).anyMatch(binder.meaning(key)::equals);
  }

  private static List<List<Expr>> setsOf(Expr item) {
    List<List<Expr>> parts = item.arguments().stream().map(GroupingSets::keysOf).toList();
    if (item.isCallOf("rollup")) {
      return IntStream.rangeClosed(0, parts.size())
          .mapToObj(
              dropped ->
                  parts.subList(0, parts.size() - dropped).stream().flatMap(List::stream).toList())
          .toList();
    }
    if (item.isCallOf("cube")) {
      checkCount(1L << Math.min(parts.size(), Integer.SIZE), item);
      return IntStream.range(0, 1 << parts.size())
          .mapToObj(
              dropped ->
                  IntStream.range(0, parts.size())
                      .filter(part -> (dropped >> part & 1) == 0)
                      .mapToObj(parts::get)
                      .flatMap(List::stream)
                      .toList())
          .toList();
    }
    return item.isCallOf(Expr.Call.GROUPING_SETS)
        ? item.arguments().stream().flatMap(part -> setsOf(part).stream()).toList()
        : List.of(keysOf(item));
  }

  private static List<Expr> keysOf(Expr item) {
    return item.isCallOf(Expr.Call.ROW) && !Buckets.isShortForm(item)
        ? item.arguments()
        : List.of(item);
  }

  private static void checkCount(long sets, Expr item) {
    if (sets > SqlLimits.MAX_GROUPING_SETS) {
      throw SqlErrorCode.TOO_COMPLEX.at(
          item.location(),
          "GROUP BY makes at most " + SqlLimits.MAX_GROUPING_SETS + " grouping sets");
    }
  }
}
