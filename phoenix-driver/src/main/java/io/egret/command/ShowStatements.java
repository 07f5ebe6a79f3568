package io.egret.command;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.AnalyzedQuery;
import io.egret.analyzer.Analyzer;
import io.egret.analyzer.FunctionCatalog;
import io.egret.analyzer.scope.SetColumns;
import io.egret.datatype.BuiltInDatatypes;
import io.egret.datatype.Datatype;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.event.Reserved;
import io.egret.eventsets.EventSetOptions;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.match.WorkLimit;
import io.egret.session.Execution;
import io.egret.session.SessionSettings;
import io.egret.session.Setting;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.schema.SetSchema;
import io.egret.table.Usage;
import io.egret.time.Micros;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the results of SHOW and DESCRIBE. */
final class ShowStatements {
  private final Execution execution;
  private final Store store;

  private final Analyzer analyzer;

  ShowStatements(Execution execution, Analyzer analyzer) {
    this.analyzer = analyzer;
    this.execution = execution;
    this.store = execution.session().store();
  }

  PreparedQuery list(Command.Listing listing) {
    if (listing instanceof Command.Describe describe) {
      return new Views(execution, analyzer)
          .find(describe.name())
          .map(ShowStatements::describe)
          .orElseGet(() -> describe(execution.require(describe.name())));
    }
    if (listing instanceof Command.ShowViews) {
      return new Views(execution, analyzer).list();
    }
    if (listing instanceof Command.ShowFunctions functions) {
      return functions(functions.like());
    }
    if (listing instanceof Command.ShowGrants grants) {
      return SqlError.unchecked(() -> grants(execution.require(grants.name())));
    }
    if (listing instanceof Command.ShowSetting show) {
      return settings(show.name());
    }
    if (listing instanceof Command.ShowQueries) {
      return new QueryControl(execution).list();
    }
    if (listing instanceof Command.ShowWarnings) {
      return table(
          List.of("warning"),
          requireNonNull(execution.session().lastWarnings().get()).get().stream()
              .map(List::of)
              .toList());
    }
    return SqlError.unchecked(
        listing instanceof Command.ShowEventSets ? this::eventSets : this::datatypes);
  }

  private PreparedQuery settings(@Nullable String name) {
    SessionSettings settings = execution.session().settings();
    List<String> labels =
        name == null
            ? List.of("name", "setting", "description")
            : List.of(Setting.require(name).label());
    List<List<String>> rows =
        name == null
            ? Stream.of(Setting.values())
                .map(
                    setting ->
                        List.of(setting.label(), settings.get(setting), setting.description()))
                .toList()
            : List.of(List.of(settings.get(name)));
    List<Type> types = Collections.nCopies(labels.size(), Type.VARCHAR);
    return new PreparedQuery(labels, types, () -> Operator.of(Batch.ofRows(types, rows)));
  }

  private PreparedQuery eventSets() throws IOException {
    SortedMap<String, List<?>> rows = new TreeMap<>();
    // Listing main must not create it.
    store
        .list()
        .forEach(name -> rows.put(name, rowOf(name, Usage.NONE, EventSetOptions.DEFAULT.toMap())));
    for (StoredSet set : store.sets()) {
      Map<String, String> options = set.options().toMap();
      options.replace(
          "layouts",
          set.options().layouts().stream()
              .map(
                  layout ->
                      layout
                          + (set.admin().definition().replicas().filling().contains(layout)
                              ? " (filling)"
                              : ""))
              .collect(Collectors.joining(",")));
      rows.put(set.name(), rowOf(set.name(), set.admin().usage(), options));
    }
    List<String> labels = new ArrayList<>(List.of("name", "events", "bytes", "oldest", "newest"));
    labels.addAll(EventSetOptions.DEFAULT.toMap().keySet());
    Map<String, Type> types =
        Map.of(
            "events",
            Type.BIGINT,
            "bytes",
            Type.BIGINT,
            "oldest",
            Type.TIMESTAMP,
            "newest",
            Type.TIMESTAMP);
    return PreparedQuery.of(labels, types, List.copyOf(rows.values()));
  }

  private static List<?> rowOf(String name, Usage usage, Map<String, String> options) {
    List<Object> row = new ArrayList<>(List.of(name, usage.events(), usage.bytes()));
    row.addAll(
        usage.events() == 0
            ? List.of("", "")
            : List.of(
                Micros.toInstant(usage.times().start()),
                Micros.toInstant(usage.times().end() - 1)));
    row.addAll(options.values());
    return row;
  }

  private static PreparedQuery grants(StoredSet set) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    set.admin()
        .grants()
        .forEach((role, rights) -> rights.forEach(right -> rows.add(List.of(role, right.name()))));
    return table(List.of("role", "right"), rows);
  }

  private PreparedQuery datatypes() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    for (Datatype datatype : store.datatypes().byName().values()) {
      String options =
          datatype.options().entrySet().stream()
              .map(option -> option.getKey() + " = '" + option.getValue().replace("'", "''") + "'")
              .collect(Collectors.joining(", "));
      rows.add(
          List.of(
              datatype.name(),
              BuiltInDatatypes.all().contains(datatype) ? "built-in" : "defined",
              options,
              datatype.pipeline().toString()));
    }
    return table(List.of("name", "kind", "options", "steps"), rows);
  }

  private PreparedQuery describe(StoredSet set) {
    List<List<String>> rows = new ArrayList<>();
    SetSchema schema = execution.schema(set);
    SetColumns.typesOf(schema)
        .forEach((name, type) -> rows.add(List.of(name, type.sqlName(), kindOf(name, schema))));
    return table(List.of("name", "type", "kind"), rows);
  }

  private static PreparedQuery describe(AnalyzedQuery view) {
    return table(
        List.of("name", "type", "kind"),
        IntStream.range(0, view.labels().size())
            .mapToObj(
                i -> List.of(view.labels().get(i), view.columns().get(i).type().sqlName(), "view"))
            .toList());
  }

  private PreparedQuery functions(@Nullable Expr like) {
    TextMatcher wanted =
        like == null
            ? new TextPattern(TextPattern.Kind.ILIKE, "%").compile()
            : SqlErrorCode.BAD_VALUE.guard(
                like.location(),
                () ->
                    new TextPattern(TextPattern.Kind.ILIKE, analyzer.constantText(like)).compile());
    return table(
        List.of("name", "family", "usage", "description"),
        FunctionCatalog.entries().stream()
            .flatMap(
                entry ->
                    entry.names().stream()
                        .filter(name -> wanted.matches(name, WorkLimit.none()))
                        .map(
                            name ->
                                List.of(
                                    name,
                                    entry.family(),
                                    entry.usage().replace(entry.names().get(0) + "(", name + "("),
                                    entry.description())))
            .sorted(Comparator.comparing(row -> row.get(0)))
            .toList());
  }

  private static String kindOf(String field, SetSchema schema) {
    if (!schema.isExtracted(field)) {
      return Reserved.contains(field) ? "reserved" : "stored";
    }
    return schema.isStored(field) ? "stored and extracted" : "extracted";
  }

  private static PreparedQuery table(List<String> labels, List<List<String>> texts) {
    return PreparedQuery.of(labels, Map.of(), texts);
  }
}
