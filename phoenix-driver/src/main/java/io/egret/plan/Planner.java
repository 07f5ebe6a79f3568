package io.egret.plan;

import io.egret.function.Numbers;
import io.egret.function.Value;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.Problem;
import io.egret.sql.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans queries. */
public final class Planner {
  private final Execution execution;
  private final List<String> enclosingAliases;
  private final List<Plan> subqueries;

  public Planner(Execution execution) {
    this(execution, List.of(), new ArrayList<>());
  }

  private Planner(Execution execution, List<String> enclosingAliases, List<Plan> subqueries) {
    this.execution = execution;
    this.enclosingAliases = enclosingAliases;
    this.subqueries = subqueries;
  }

  /** Plans a statement's own query, whose select list gains the bucket if it lacks it. */
  public PlannedQuery planOutermost(Query query, long maxRows) {
    return finish(plan(query, true, maxRows));
  }

  /** Plans a query that gives just the columns that it lists. */
  public PlannedQuery planInner(Query query) {
    return finish(plan(query, false, Long.MAX_VALUE));
  }

  /** Binds an expression that needs no table, such as a limit or a value to insert. */
  public Value constant(Expr expr) {
    return new Binder(this, new Scope(List.of())).bind(expr);
  }

  /** The text of an expression that needs no table. NULL is the empty text. */
  public String constantText(Expr expr) {
    return Objects.toString(execution.use(expr.place()).asText(constant(expr)).value(), "");
  }

  Execution execution() {
    return execution;
  }

  /** The planner for a subquery in an expression over that scope. */
  Planner within(Scope outer) {
    return new Planner(
        execution, Stream.concat(enclosingAliases.stream(), outer.aliases()).toList(), subqueries);
  }

  boolean isOfEnclosingQuery(Expr.Name name) {
    return Scope.isQualified(name, enclosingAliases.stream());
  }

  Output planSubquery(Query query, long maxRows) {
    Output output = plan(query, false, maxRows);
    subqueries.add(output.rows().plan());
    return output;
  }

  Slice sliceOf(Query query) {
    return new Slice(count(query.offset(), 0), count(query.limit(), Long.MAX_VALUE));
  }

  private Output plan(Query query, boolean outermost, long maxRows) {
    Slice slice = sliceOf(query).atMost(maxRows);
    Query.Block first = query.blocks().get(0);
    if (query.blocks().size() == 1) {
      return new BlockPlanner(this, from(first.from()), first)
          .plan(outermost, query.orderBy(), slice);
    }
    List<Output> branches =
        query.blocks().stream()
            .map(
                block ->
                    new BlockPlanner(this, from(block.from()), block)
                        .plan(outermost, List.of(), Slice.ALL))
            .toList();
    Relation union = Union.of(branches, query.blocks(), execution).as("");
    List<Query.Item> everything = List.of(new Query.Item(new Expr.Star(null, first.place()), null));
    Query.Block above =
        new Query.Block(
            false, everything, null, List.of(), List.of(), false, null, List.of(), first.place());
    return new BlockPlanner(this, union, above).plan(false, query.orderBy(), slice);
  }

  private Relation from(@Nullable From from) {
    if (from instanceof From.Table table) {
      return execution
          .find(table.name())
          .map(set -> EventScan.of(set, table.alias(), execution))
          .orElseGet(() -> PhoenixTable.of(table, execution));
    }
    if (from instanceof From.Derived derived) {
      return plan(derived.query(), false, Long.MAX_VALUE).as(derived.alias());
    }
    if (from instanceof From.Join join) {
      return Join.of(join, from(join.left()), from(join.right()), this);
    }
    if (from instanceof From.TimeJoin join) {
      return TimeJoin.of(join, from(join.left()), from(join.right()), this);
    }
    if (from instanceof From.Apply apply) {
      return Apply.of(apply, from(apply.left()), this);
    }
    Plan oneRow = Plan.of(() -> Rows.of(List.of(new Row())), List::of);
    return Relation.sealed(oneRow, new Scope(List.of()), List::of);
  }

  private long count(@Nullable Expr expr, long absent) {
    if (expr == null) {
      return absent;
    }
    Term number = execution.use(expr.place()).asNumber(constant(expr));
    if (number.value() instanceof Number value
        && Numbers.asField(value) instanceof Long count
        && count >= 0) {
      return count;
    }
    throw Problem.BAD_VALUE.at(
        expr.place(), expr.place().excerpt() + " is no count of rows; write one like LIMIT 10");
  }

  private PlannedQuery finish(Output output) {
    Plan plan = output.rows().plan();
    return new PlannedQuery(
        output.columns().stream().map(Column::label).toList(),
        output.columns().stream().map(Column::value).toList(),
        plan::open,
        output.rows().order(),
        () ->
            Stream.concat(
                    plan.explain().stream(),
                    subqueries.stream()
                        .flatMap(subquery -> Plan.explain("subquery", List.of(subquery)).stream()))
                .toList());
  }
}
