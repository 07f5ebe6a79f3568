package io.egret.analyzer.scope;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.Conversions;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.vector.Type;
import io.egret.event.Reserved;
import io.egret.extract.Severity;
import io.egret.plan.EventSource;
import io.egret.session.Execution;
import io.egret.sql.Expr;
import io.egret.sql.SpellingSuggestions;
import io.egret.store.schema.SetSchema;
import io.egret.table.ReadingVersions;
import io.egret.value.TimeType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves names to the columns of an EventSet: reserved columns, known fields, and any other name,
 * since a set has no fixed schema.
 */
public final class SetColumns extends ColumnResolver {
  /** The reserved columns that {@code *} gives, before the fields. */
  public static final List<String> SHOWN =
      List.of(
          Reserved.TIME,
          Reserved.MESSAGE,
          Reserved.HOST,
          Reserved.SOURCE,
          Reserved.DATATYPE,
          Reserved.KEY);

  /** The column that holds the name of each event's set, in a read of several sets. */
  public static final String SET = "_set";

  private final String setName;
  private final SetSchema schema;
  private final Function<ScanColumn, Reference> references;

  /** Null for several sets. */
  private final @Nullable EventSource source;

  private final Coercions coercions;
  private final Execution execution;
  private final List<String> shown;
  private final Set<String> names = new LinkedHashSet<>();
  private final Map<String, NamedColumn> columns = new HashMap<>();

  public SetColumns(
      String setName,
      SetSchema schema,
      Function<ScanColumn, Reference> references,
      @Nullable EventSource source,
      Coercions coercions) {
    super(List.of());
    this.setName = setName;
    this.schema = schema;
    this.references = references;
    this.source = source;
    this.coercions = coercions;
    this.execution = coercions.execution();
    this.shown = source == null ? Stream.concat(SHOWN.stream(), Stream.of(SET)).toList() : SHOWN;
    names.addAll(schema.types().keySet());
    names.addAll(shown);
    names.addAll(List.of(Reserved.STREAM, Reserved.SEQ));
  }

  /** What {@code *} gives of a set with this schema, in order. */
  public static Map<String, Type> typesOf(SetSchema schema) {
    Map<String, Type> types = new LinkedHashMap<>();
    SHOWN.forEach(
        name -> types.put(name, name.equals(Reserved.TIME) ? Type.TIMESTAMP : Type.VARCHAR));
    schema
        .types()
        .forEach(
            (name, type) ->
                types.put(
                    name,
                    timeTypeOf(name, schema)
                        .map(time -> time.hasClock() ? Type.TIMESTAMP : Type.DATE)
                        .orElse(ScanColumn.of(name, type).type())));
    return types;
  }

  private static Optional<TimeType> timeTypeOf(String field, SetSchema schema) {
    return Optional.ofNullable(schema.times().get(field)).filter(type -> !type.isAmbiguous());
  }

  @Override
  List<NamedColumn> all() {
    return Stream.concat(shown.stream(), schema.types().keySet().stream())
        .distinct()
        .map(this::column)
        .toList();
  }

  @Override
  Collection<String> names() {
    return names;
  }

  @Override
  Optional<NamedColumn> known(Expr.Name name) {
    if (name.dotted().equals(ReadingVersions.VERSION)) {
      return Optional.of(NamedColumn.of(ReadingVersions.VERSION, version()));
    }
    if (isTimeSynonym(name)) {
      return time();
    }
    Optional<String> field = match(name, names);
    if (field.map(known -> schema.times().get(known)).filter(TimeType::isAmbiguous).isPresent()) {
      execution.warn(
          "The dates of "
              + field.get()
              + " can be read day first or month first, so they are text; read them as in to_date("
              + name.location().text()
              + ", 'DD/MM/YYYY')");
    }
    return field.map(this::column);
  }

  /**
   * Warns of an unknown field but still reads it: the catalog may be incomplete, or a newer event
   * may have the field.
   */
  @Override
  Optional<NamedColumn> unknown(Expr.Name name) {
    String set = setName;
    String otherwise = ", so it is read as VARCHAR, and is NULL if no event has it";
    String finding = "No event in " + set + " has the field " + name.dotted() + ", so it is NULL";
    if (schema.isFull()) {
      finding = "The field catalog of " + set + " is full and lacks " + name.dotted() + otherwise;
    } else if (schema.isOpen()) {
      finding = "No sampled event in " + set + " has the field " + name.dotted() + otherwise;
    }
    execution.warn(finding + SpellingSuggestions.hint(name.dotted(), names));
    return Optional.of(column(name.dotted()));
  }

  @Override
  Optional<NamedColumn> time() {
    return Optional.of(column(Reserved.TIME));
  }

  @Override
  List<NamedColumn> series() {
    List<String> series =
        new ArrayList<>(source == null ? List.of(SET, Reserved.KEY) : List.of(Reserved.KEY));
    // Metrics may be in a set that has another key, such as main.
    if (names.contains(Reserved.SERIES)
        && (source == null || !source.set().options().keyFields().contains(Reserved.SERIES))) {
      series.add(Reserved.SERIES);
    }
    return series.stream().map(this::column).toList();
  }

  @Override
  boolean owns(NamedColumn column) {
    return column.equals(columns.get(column.label()));
  }

  private NamedColumn column(String name) {
    return columns.computeIfAbsent(
        name,
        label ->
            new NamedColumn(
                label, source == null ? null : new NamedColumn.Origin(source, label), read(label)));
  }

  /**
   * The version column of UPDATE and DELETE. It is NULL unless the set keeps one reading per time,
   * since only such an event can be replaced while the statement runs.
   */
  private Value version() {
    return Value.of(
        source != null && source.set().options().onePerTime()
            ? source.reference(ScanColumn.text(ReadingVersions.VERSION), "version")
            : Expressions.nullOf(Type.VARCHAR));
  }

  private Expression typed(String field, Value text) {
    Optional<TimeType> times = timeTypeOf(field, schema);
    if (times.isPresent()) {
      Value time =
          Value.of(coercions.parse(Conversions.timeReader(times.get().order()), text, "time"));
      return coercions.as(times.get().hasClock() ? Type.TIMESTAMP : Type.DATE, time);
    }
    Reference column = references.apply(ScanColumn.of(field, schema.typeOf(field)));
    if (!schema.hasMisfits(field) || !column.type().isNumber()) {
      return column;
    }
    // The scan returns NULL for values that do not fit the declared type. Converting them again
    // here counts them for the warning.
    return Expressions.coalesce(
        column,
        coercions.parse(
            column.type() == Type.BIGINT ? "$to_integer" : "$to_double",
            text,
            column.type().sqlName()));
  }

  private Value read(String name) {
    if (!Reserved.contains(name) && !shown.contains(name)) {
      Reference text = references.apply(ScanColumn.text(name));
      return new Value(
          typed(name, Value.of(text)),
          text,
          name.equals(Severity.FIELD) ? Value.Plain.SEVERITY : Value.Plain.NONE);
    }
    Reference column =
        references.apply(
            ScanColumn.EVENT_ORDER.stream()
                .filter(own -> own.name().equals(name))
                .findFirst()
                .orElse(ScanColumn.text(name)));
    return new Value(column, column.type().isText() ? column : null);
  }
}
