package io.egret.plan;

import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.extract.Extractor;
import io.egret.extract.Pipeline;
import io.egret.function.Value;
import io.egret.match.WorkLimit;
import io.egret.query.Extraction;
import io.egret.query.TypedColumn;
import io.egret.row.Row;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.From;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Plans OUTER and CROSS APPLY. Over a plain column of a read, the store runs the function, and so
 * can filter and aggregate by its fields. Otherwise it is a step on the client.
 */
final class Apply {
  /** Where the text names the fields, {@code *} and bare names go by this many rows. */
  private static final int SAMPLED_ROWS = 1_000;

  private final From.Apply syntax;
  private final Relation left;
  private final Pipeline pipeline;
  private final Binder binder;
  private final Map<String, Slot> slots = new LinkedHashMap<>();

  private Apply(From.Apply syntax, Relation left, Planner planner) {
    this.syntax = syntax;
    this.left = left;
    this.pipeline = TableFunctions.pipelineOf(syntax.function(), planner);
    this.binder = new Binder(planner, left.scope());
  }

  static Relation of(From.Apply syntax, Relation left, Planner planner) {
    Apply apply = new Apply(syntax, left, planner);
    return left.bareScan().flatMap(apply::inStore).orElseGet(apply::onClient);
  }

  static String describe(From.Apply syntax) {
    return (syntax.outer() ? "outer" : "cross") + " apply: " + syntax.function().place().excerpt();
  }

  private Optional<Relation> inStore(EventScan scan) {
    return binder
        .columnIn(scan, argument())
        .map(TypedColumn::name)
        .filter(source -> !source.equals(Reserved.TIME))
        .map(
            source ->
                left.named(
                    scopeWith(scan.apply(new Extraction.Applied(source, pipeline), syntax))));
  }

  private Relation onClient() {
    Term text = text();
    Plan plan =
        new RowByRow(
            left.plan(),
            List.of("client " + describe(syntax)),
            rows -> {
              Extractor extractor =
                  Extractor.ofEveryStep(pipeline, slots.keySet(), WorkLimit.none());
              return rows.filter(row -> fill(row, text, extractor) || syntax.outer());
            });
    FilterTarget target =
        (condition, user) ->
            user.readsOnly(left.scope()::owns, condition) && left.target().absorb(condition, user);
    return new Relation(plan, scopeWith(this::computed), left.order(), target, left.scan());
  }

  private boolean fill(Row row, Term text, Extractor extractor) {
    Optional<Map<String, String>> found = fieldsOf(row, text, extractor);
    found.ifPresent(
        fields -> slots.forEach((field, slot) -> row.set(slot.index(), fields.get(field))));
    return found.isPresent();
  }

  private Column computed(String field) {
    return new Column(
        field,
        null,
        () -> {
          Slot slot = binder.execution().newSlot(SqlType.VARCHAR);
          slots.put(field, slot);
          return Value.field(slot.term(), FieldType.VARCHAR);
        });
  }

  private Scope scopeWith(Function<String, Column> columns) {
    return left.scope()
        .plusApplied(syntax.alias(), new AppliedColumns(pipeline, columns, this::sampledNames));
  }

  private Set<String> sampledNames() {
    Term text = text();
    Extractor extractor = Extractor.ofAll(pipeline, WorkLimit.none());
    Set<String> names = new TreeSet<>();
    left.plan()
        .open()
        .slice(0, SAMPLED_ROWS)
        .drain(
            row ->
                fieldsOf(row, text, extractor).ifPresent(fields -> names.addAll(fields.keySet())));
    return names;
  }

  private static Optional<Map<String, String>> fieldsOf(Row row, Term text, Extractor extractor) {
    return text.evaluate(row) instanceof String value
        ? extractor.fieldsOfText(value)
        : Optional.empty();
  }

  private Term text() {
    return binder.use(argument()).asText(binder.bind(argument()));
  }

  private Expr argument() {
    return syntax.function().arguments().get(0);
  }
}
