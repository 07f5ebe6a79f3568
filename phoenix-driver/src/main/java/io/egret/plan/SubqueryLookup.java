package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.function.Domain;
import io.egret.function.Use;
import io.egret.function.Value;
import io.egret.phoenix.Operators;
import io.egret.query.Comparison;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Problem;
import io.egret.sql.SqlError;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subquery in an expression. It runs once, and what each outer row needs of it stays in memory.
 */
final class SubqueryLookup {
  private final Expr.Subquery syntax;
  private final Output output;
  private final Slice slice;
  private final @Nullable Output overNoRows;
  private final int listedColumns;
  private final Term innerKey;
  private final Term outerKey;

  /** What the subquery gives for one outer row. */
  private static final class Answer {
    private final TreeSet<byte[]> members = new TreeSet<>(Arrays::compareUnsigned);
    private long seen;
    private long count;
    private @Nullable Object last;
    private boolean hasNull;

    boolean holdsForAny(byte[] key, Comparison comparison) {
      if (comparison == Comparison.EQUAL) {
        return members.contains(key);
      }
      return !members.isEmpty()
          && Stream.of(members.first(), members.last())
              .anyMatch(end -> comparison.holds(Arrays.compareUnsigned(key, end)));
    }
  }

  private SubqueryLookup(Expr.Subquery syntax, Binder outer, Planner planner, long rowsNeeded) {
    this.syntax = syntax;
    Correlation correlation = Correlation.of(syntax.query(), outer.scope());
    Planner inner = planner.within(outer.scope());
    boolean correlated = !correlation.outerSides().isEmpty();
    output = inner.planSubquery(correlation.query(), correlated ? Long.MAX_VALUE : rowsNeeded);
    slice = correlated ? planner.sliceOf(syntax.query()) : Slice.ALL;
    overNoRows =
        correlation.overNoRows() == null ? null : inner.planSubquery(correlation.overNoRows(), 1);
    listedColumns = output.columns().size() - correlation.outerSides().size();
    List<List<Term>> pairs = new ArrayList<>();
    for (Expr side : correlation.outerSides()) {
      pairs.add(
          Domain.keys(
              outer.bind(side),
              output.columns().get(listedColumns + pairs.size()).value(),
              outer.use(side)));
    }
    outerKey = Operators.matchKey(pairs.stream().map(pair -> pair.get(0)).toList());
    innerKey = Operators.matchKey(pairs.stream().map(pair -> pair.get(1)).toList());
  }

  /** Binds a subquery as a value, or EXISTS or ANY over one. */
  static Value bind(Expr expr, Binder outer, Planner planner) {
    if (expr instanceof Expr.Subquery scalar) {
      return new SubqueryLookup(scalar, outer, planner, 2).scalar();
    }
    List<Expr> operands = expr.arguments();
    Expr.Subquery subquery = (Expr.Subquery) operands.get(operands.size() - 1);
    if (expr.isCallOf(Expr.Call.EXISTS)) {
      return Value.of(new SubqueryLookup(subquery, outer, planner, 1).exists());
    }
    Comparison comparison =
        Domain.comparison((String) requireNonNull(((Expr.Literal) operands.get(1)).value()))
            .orElseThrow();
    return Value.of(
        new SubqueryLookup(subquery, outer, planner, Long.MAX_VALUE)
            .any(outer.bind(operands.get(0)), comparison, outer.use(expr)));
  }

  static SqlError unsupported(Expr.Name outer) {
    return Problem.UNSUPPORTED.at(
        outer.place(),
        "A subquery can use "
            + outer.dotted()
            + " of the query around it only in an equality, as in WHERE x = "
            + outer.dotted());
  }

  private Value scalar() {
    Function<Row, Answer> answers = answers(rows -> onlyColumn(rows).term(), false);
    Term.Evaluator value =
        row -> {
          Answer answer = answers.apply(row);
          if (answer.count > 1) {
            throw Problem.TOO_MANY_ROWS.at(
                syntax.place(),
                syntax.place().excerpt() + " gives several rows; use IN, an aggregate or LIMIT 1");
          }
          return answer.last;
        };
    return new Value(
        Term.over(List.of(outerKey), onlyColumn(output).type(), value),
        null,
        onlyColumn(output).mixed());
  }

  private Term exists() {
    Function<Row, Answer> answers = answers(rows -> Term.constant(SqlType.NULL, null), false);
    return new Term(SqlType.BOOLEAN, row -> answers.apply(row).count > 0, false);
  }

  private Term any(Value subject, Comparison comparison, Use use) {
    Function<Row, Answer> answers =
        answers(
            rows -> Operators.sortKey(Domain.keys(subject, onlyColumn(rows), use).get(1)), true);
    Term wanted = Operators.sortKey(Domain.keys(subject, onlyColumn(output), use).get(0));
    Term.Evaluator test =
        row -> {
          Answer answer = answers.apply(row);
          byte[] key = (byte[]) wanted.evaluate(row);
          boolean found = key != null && answer.holdsForAny(key, comparison);
          boolean unknown = !found && answer.count > 0 && (key == null || answer.hasNull);
          return unknown ? null : found;
        };
    return new Term(SqlType.BOOLEAN, test, false);
  }

  private Value onlyColumn(Output rows) {
    if (listedColumns != 1) {
      throw Problem.SYNTAX.at(
          syntax.place(),
          syntax.place().excerpt() + " must select one column, not " + listedColumns);
    }
    return rows.columns().get(0).value();
  }

  /** The answer for an outer row. The subquery runs when the first is asked for. */
  private Function<Row, Answer> answers(Function<Output, Term> valueOf, boolean keepsAll) {
    Term value = valueOf.apply(output);
    Term valueOverNoRows = overNoRows == null ? value : valueOf.apply(overNoRows);
    Map<Object, Answer> byKey = new HashMap<>();
    List<Answer> unmatched = new ArrayList<>();
    return outerRow -> {
      if (unmatched.isEmpty()) {
        unmatched.add(new Answer());
        if (overNoRows != null) {
          overNoRows
              .rows()
              .plan()
              .open()
              .drain(row -> add(unmatched.get(0), valueOverNoRows.evaluate(row), keepsAll));
        }
        output.rows().plan().open().drain(row -> collect(byKey, row, value, keepsAll));
      }
      return byKey.getOrDefault(hashable(outerKey.evaluate(outerRow)), unmatched.get(0));
    };
  }

  private void collect(Map<Object, Answer> byKey, Row row, Term value, boolean keepsAll) {
    Object key = hashable(innerKey.evaluate(row));
    if (key != null) {
      Answer answer = byKey.computeIfAbsent(key, any -> new Answer());
      if (answer.seen++ >= slice.offset() && answer.count < slice.limit()) {
        add(answer, value.evaluate(row), keepsAll);
      }
    }
  }

  private static void add(Answer answer, @Nullable Object value, boolean keepsAll) {
    answer.count++;
    answer.last = value;
    answer.hasNull |= value == null;
    if (keepsAll && value instanceof byte[] key) {
      answer.members.add(key);
    }
  }

  private static @Nullable Object hashable(@Nullable Object key) {
    return key instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : null;
  }
}
