package io.egret.analyzer;

import io.egret.analyzer.scope.AppliedColumns;
import io.egret.analyzer.scope.NamedColumn;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vectors;
import io.egret.event.Reserved;
import io.egret.extract.Extractor;
import io.egret.extract.Pipeline;
import io.egret.plan.EventSource;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.ExtractNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.RepeatNode;
import io.egret.plan.PlanNode.ScanNode;
import io.egret.plan.Projection;
import io.egret.query.Extraction;
import io.egret.sql.Expr;
import io.egret.sql.From;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes OUTER APPLY and CROSS APPLY, which parse fields out of a text. If the text is the {@code
 * _message} of a scan, the fields become columns of that scan, so that its Bloom filters can serve
 * predicates on them. Otherwise a separate operator parses each distinct text of a batch once.
 */
final class Apply {
  /**
   * How many rows are sampled to resolve {@code *} and unqualified names, if the field names come
   * from the parsed text.
   */
  private static final int SAMPLED_ROWS = 1_000;

  private final From.Apply syntax;
  private final Relation left;
  private final Analyzer analyzer;
  private final Pipeline pipeline;
  private final Binder binder;
  private final Expression text;
  private final String description;

  private Apply(
      From.Apply syntax,
      Relation left,
      Analyzer analyzer,
      Binder binder,
      @Nullable Expression element) {
    this.syntax = syntax;
    this.left = left;
    this.analyzer = analyzer;
    this.pipeline = TableFunctions.pipelineOf(syntax.function(), analyzer);
    this.binder = binder;
    this.text =
        element != null ? element : binder.coercions(argument()).asText(binder.bind(argument()));
    this.description =
        (syntax.outer() ? "outer" : "cross") + " apply: " + syntax.function().location().excerpt();
  }

  static Relation of(From.Apply syntax, Relation left, Analyzer analyzer) {
    Apply apply = new Apply(syntax, left, analyzer, new Binder(analyzer, left.scope()), null);
    if (syntax.function().isCallOf("parse_json") && !apply.readsMessage()) {
      return apply.ofEachElement();
    }
    return apply
        .binder
        .plainColumn(apply.argument())
        .flatMap(NamedColumn::origin)
        .filter(
            origin ->
                isReadOf(origin.source(), left.plan()) && origin.name().equals(Reserved.MESSAGE))
        .map(apply::inScan)
        .orElseGet(apply::asOperator);
  }

  /**
   * Whether the argument is {@code _message}. The loader splits a JSON array into an event for each
   * element, so a message is a single object.
   */
  private boolean readsMessage() {
    return binder
        .plainColumn(argument())
        .filter(column -> column.sourceName().equals(Reserved.MESSAGE))
        .isPresent();
  }

  private static boolean isReadOf(EventSource source, PlanNode plan) {
    return plan instanceof FilterNode filter
        ? isReadOf(source, filter.input())
        : plan instanceof ScanNode scan && scan.source().equals(source) && source.pushdown();
  }

  private Relation inScan(NamedColumn.Origin origin) {
    EventSource source = origin.source();
    int number = source.apply(new Extraction.Applied(origin.name(), pipeline), description);
    Expression found =
        source.reference(
            ScanColumn.text(Extraction.appliedColumn(number, "")),
            "any field of " + syntax.alias());
    return result(
        left.plan(),
        found,
        field -> {
          String name = Extraction.appliedColumn(number, field);
          return new NamedColumn(
              field,
              new NamedColumn.Origin(source, name),
              new Value(
                  source.reference(new ScanColumn(name, Type.MIXED), labelOf(field)),
                  source.reference(ScanColumn.text(name), labelOf(field))));
        });
  }

  /** A JSON array gives a row for each element. */
  private Relation ofEachElement() {
    Coercions coercions = binder.coercions(argument());
    Projection before = new Projection(analyzer.symbols());
    Reference elements = before.add(coercions.call("$json_rows", text));
    Reference number = analyzer.symbols().add("ordinality", Type.BIGINT);
    Expression count =
        coercions.call(
            "greatest", coercions.call("array_length", elements), Expressions.constant(1L));
    Relation rows =
        new Relation(
            new RepeatNode(before.over(left.plan()), count, number, true),
            left.scope(),
            Stream.concat(left.order().stream(), Stream.of(number)).toList(),
            left.promisesOrder());
    return new Apply(syntax, rows, analyzer, binder, coercions.call("$element", elements, number))
        .asOperator();
  }

  private Relation asOperator() {
    Map<Reference, String> fields = new LinkedHashMap<>();
    Reference found = analyzer.symbols().add("any field of " + syntax.alias(), Type.BOOLEAN);
    return result(
        new ExtractNode(left.plan(), text, pipeline, fields, found, description),
        found,
        field -> {
          Reference column = analyzer.symbols().add(labelOf(field), Type.MIXED);
          fields.put(column, field);
          return NamedColumn.of(
              field, new Value(column, binder.coercions(argument()).asText(Value.of(column))));
        });
  }

  private Relation result(PlanNode plan, Expression found, Function<String, NamedColumn> columns) {
    return left.with(syntax.outer() ? plan : new FilterNode(plan, Expressions.isNotNull(found)))
        .named(
            left.scope()
                .plusApplied(
                    syntax.alias(), new AppliedColumns(pipeline, columns, this::sampledNames)));
  }

  private Set<String> sampledNames() {
    Extractor extractor =
        Extractor.ofAll(pipeline, analyzer.execution().newContext().newWorkLimit());
    Set<String> names = new TreeSet<>();
    analyzer
        .runner()
        .open(LimitNode.of(left.plan(), 0, SAMPLED_ROWS), List.of(text))
        .drain(
            batch -> {
              for (Object value : Vectors.toList(batch.column(0))) {
                if (value instanceof String each) {
                  extractor.fieldsOfText(each).ifPresent(fields -> names.addAll(fields.keySet()));
                }
              }
            });
    return names;
  }

  private String labelOf(String field) {
    return syntax.alias() + "." + field;
  }

  private Expr argument() {
    return syntax.function().arguments().get(0);
  }
}
