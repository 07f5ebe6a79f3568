package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.scope.Output;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.QueryContext;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.Spool;
import io.egret.engine.vector.Type;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.RowsNode;
import io.egret.plan.Plans;
import io.egret.plan.RecursiveUnion;
import io.egret.plan.SharedRows;
import io.egret.plan.Symbols;
import io.egret.sql.Query;
import io.egret.sql.QueryBody;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes a query of a WITH clause (a common table expression), and supplies its rows wherever
 * FROM names it.
 */
final class CommonTables {
  /** The row estimate for a WITH query, whose size is not known until it has run. */
  private static final long GUESSED_ROWS = 10_000;

  private final Query.CommonTable syntax;
  private final Analyzer analyzer;
  private final Symbols symbols;
  private @Nullable Supplier<Output> shared;

  private CommonTables(Query.CommonTable syntax, Analyzer analyzer) {
    this.syntax = syntax;
    this.analyzer = analyzer;
    this.symbols = analyzer.symbols();
  }

  /** The analyzer knows the tables that were defined before this one. */
  static Supplier<Output> of(Query.CommonTable syntax, Analyzer analyzer) {
    CommonTables table = new CommonTables(syntax, analyzer);
    return syntax.recursive() ? table::recursive : table::plain;
  }

  /**
   * A non-recursive WITH query. It is usually inlined at each use, so that predicates can be pushed
   * into its scans.
   */
  private Output plain() {
    if (shared == null) {
      Output output =
          analyzer.nested(syntax.query()).renamed(syntax.columns(), syntax.name().location());
      if (syntax.uses() < 2 || !shouldRunOnce(output.rows().plan())) {
        return output;
      }
      shared = share(output);
    }
    return shared.get();
  }

  /**
   * Whether to compute the query once and share its rows. An aggregation is costly to repeat, and a
   * second run might round sums differently or pick other rows.
   */
  private boolean shouldRunOnce(PlanNode plan) {
    return Plans.parametersOf(plan, symbols).isEmpty()
        && Plans.nodesOf(plan).stream()
            .anyMatch(
                node ->
                    node instanceof AggregateNode
                        || node instanceof LimitNode
                        || Plans.expressionsOf(node).stream()
                            .anyMatch(expression -> !Expressions.isDeterministic(expression)));
  }

  private Supplier<Output> share(Output output) {
    Set<Reference> used = new LinkedHashSet<>();
    Output unused =
        output.map(
            output.rows().plan(),
            expression -> {
              used.addAll(Expressions.references(expression));
              return expression;
            });
    List<Reference> kept = List.copyOf(used);
    SharedRows rows =
        analyzer.execution().share(() -> analyzer.runner().open(output.rows().plan(), kept));
    return () -> {
      List<Reference> own = kept.stream().map(symbols::add).toList();
      return output.map(
          new RowsNode(
              own,
              rows::read,
              GUESSED_ROWS,
              "read WITH " + syntax.name().dotted() + ", which runs once"),
          expression -> Expressions.replace(expression, column -> own.get(kept.indexOf(column))));
    };
  }

  private Output recursive() {
    Query query = syntax.query();
    SourceLocation location = syntax.name().location();
    if (!(query.body() instanceof Query.SetOperation union)
        || union.operator() != Query.SetOperator.UNION
        || !query.orderBy().isEmpty()
        || query.limit() != null
        || query.offset() != null) {
      throw SqlErrorCode.SYNTAX.at(
          location,
          "A recursive query is a UNION without ORDER BY or LIMIT, as in SELECT 1 AS n UNION ALL SELECT n + 1 FROM "
              + location.text()
              + " WHERE n < 10");
    }
    Analyzer inner = analyzer.with(query.with());
    int last = union.operands().size() - 1;
    QueryBody first =
        last == 1
            ? union.operands().get(0)
            : new Query.SetOperation(
                union.operator(), union.all(), union.operands().subList(0, last), union.location());
    Output anchor = inner.nested(Query.of(first)).renamed(syntax.columns(), location);
    Coercions coercions = analyzer.coercions(location);

    RecursiveAnchor start = RecursiveAnchor.of(anchor.rows().plan(), symbols);

    // The step may widen the anchor's types, and then has to be analyzed over the wider ones.
    List<Type> types = Expressions.typesOf(anchor.expressions());
    for (int tries = 0; tries < Type.values().length; tries++) {
      List<Type> tried = types;
      AtomicReference<Supplier<Operator>> previous =
          new AtomicReference<>(
              () -> {
                throw SqlErrorCode.UNSUPPORTED.at(
                    location,
                    location.text()
                        + " cannot be read in a subquery of its own definition; join it instead");
              });
      List<Expression> carried = new ArrayList<>();
      Output step =
          inner
              .with(
                  syntax.name(),
                  () ->
                      read(
                          anchor.labels(),
                          tried,
                          start,
                          carried,
                          () -> requireNonNull(previous.get()).get(),
                          "read the last round of " + location.text()))
              .nested(Query.of(union.operands().get(last)));
      SetOperations.checkWidths(
          union,
          Stream.concat(Collections.nCopies(last, anchor).stream(), Stream.of(step)).toList());
      types =
          IntStream.range(0, tried.size())
              .mapToObj(
                  i ->
                      coercions.commonType(
                          List.of(
                              Value.of(Expressions.nullOf(tried.get(i))), step.values().get(i))))
              .toList();
      if (types.equals(tried)) {
        PlanNode next = step.rows().plan();
        boolean carriesOn =
            start.conditions().isEmpty()
                || (carried.size() == start.carried().size() && RecursiveAnchor.passesRowsOn(next));
        if (!carriesOn
            || Stream.of(start.plan(), next)
                .anyMatch(plan -> !Plans.parametersOf(plan, symbols).isEmpty())) {
          throw SqlErrorCode.UNSUPPORTED.at(
              location,
              "A recursive query can use the row of a query around it only in the WHERE of its first SELECT, and its last may then only filter and join");
        }
        List<Expression> firstValues = valuesOf(anchor, tried, start.carried(), coercions);
        List<Expression> nextValues = valuesOf(step, tried, carried, coercions);
        SharedRounds rounds =
            new SharedRounds(previous, () -> analyzer.runner().open(next, nextValues));
        List<Expression> ofResult = new ArrayList<>();
        Output all =
            read(
                anchor.labels(),
                tried,
                start,
                ofResult,
                () ->
                    new RecursiveUnion(
                        analyzer.runner().open(start.plan(), firstValues),
                        rows -> rounds.over(rows, analyzer.execution().newContext()),
                        Expressions.typesOf(firstValues),
                        !union.all(),
                        analyzer.execution().newContext()),
                "recursive union " + location.text());
        return all.map(start.filter(all.rows().plan(), ofResult), UnaryOperator.identity())
            .oneOf(List.of(anchor, step));
      }
    }
    throw SqlErrorCode.TYPE_MISMATCH.at(
        location,
        "The types of "
            + location.text()
            + " change with each round; CAST the columns of its last SELECT");
  }

  /** Runs the step over the rows of one round. */
  private record SharedRounds(
      AtomicReference<Supplier<Operator>> previous, Supplier<Operator> step) {
    /** The plan may be in a query twice, so a round is read to its end before another can start. */
    synchronized Operator over(Spool rows, QueryContext context) {
      previous.set(rows::read);
      Spool results = new Spool(context);
      step.get().drain(results::add);
      return results.read().onClose(results::close);
    }
  }

  private static List<Expression> valuesOf(
      Output output, List<Type> types, List<? extends Expression> carried, Coercions coercions) {
    return Stream.<Expression>concat(
            IntStream.range(0, types.size())
                .mapToObj(i -> coercions.as(types.get(i), output.values().get(i))),
            carried.stream())
        .toList();
  }

  /**
   * Reads the rows of a recursive query. They have hidden columns for the values that the anchor
   * carries, and those columns are appended to {@code carried}.
   */
  private Output read(
      List<String> labels,
      List<Type> types,
      RecursiveAnchor anchor,
      List<Expression> carried,
      Supplier<Operator> rows,
      String description) {
    List<Reference> columns =
        IntStream.range(0, labels.size())
            .mapToObj(i -> symbols.add(labels.get(i), types.get(i)))
            .toList();
    List<Reference> hidden = anchor.carried().stream().map(symbols::add).toList();
    carried.addAll(hidden);
    return Output.of(
        Relation.of(
            new RowsNode(
                Stream.concat(columns.stream(), hidden.stream()).toList(),
                rows,
                GUESSED_ROWS,
                description),
            List.of()),
        labels,
        columns);
  }
}
