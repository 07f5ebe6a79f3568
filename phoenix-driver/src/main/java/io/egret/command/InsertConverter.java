package io.egret.command;

import io.egret.analyzer.scope.ColumnResolver;
import io.egret.analyzer.scope.SetColumns;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.block.part.ColumnNames;
import io.egret.engine.expression.Expression;
import io.egret.event.Event;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.session.Execution;
import io.egret.sql.Expr;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import io.egret.store.StoredSet;
import io.egret.time.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.net.NetUtils;
import org.jspecify.annotations.Nullable;

/** Converts the rows of an INSERT to events. */
final class InsertConverter {
  private static final String THIS_HOST = NetUtils.getLocalHostname();

  private final List<String> columns;
  private final Execution execution;

  private InsertConverter(List<String> columns, SourceLocation location, Execution execution) {
    Set<String> seen = new HashSet<>();
    for (String column : columns) {
      if (!seen.add(column)) {
        throw SqlErrorCode.AMBIGUOUS_COLUMN.at(
            location, "The column " + column + " is given twice");
      }
    }
    this.columns = columns;
    this.execution = execution;
  }

  /** Names match the set's fields as in a query, and any other is a new field. */
  static InsertConverter forColumns(List<Expr.Name> names, StoredSet set, Execution execution) {
    List<String> columns = new ArrayList<>();
    for (Expr.Name name : names) {
      String column = columnNamed(name, set, execution);
      if (isComputed(column)) {
        throw SqlErrorCode.BAD_VALUE.at(
            name.location(),
            "The store fills in "
                + column
                + "; the series comes from "
                + String.join(", ", set.options().keyFields()));
      }
      columns.add(column);
    }
    return new InsertConverter(columns, names.get(0).location(), execution);
  }

  static String columnNamed(Expr.Name name, StoredSet set, Execution execution) {
    if (name.dotted().isEmpty()) {
      throw SqlErrorCode.BAD_VALUE.at(name.location(), "A field cannot be named ''");
    }
    return ColumnResolver.isTimeSynonym(name)
        ? Reserved.TIME
        : ColumnResolver.match(name, SetColumns.SHOWN)
            .or(() -> ColumnResolver.match(name, execution.visibleFields(set)))
            .orElse(name.dotted());
  }

  /** For a query whose labels name the columns. Those that the store fills in are skipped. */
  static InsertConverter forLabels(
      List<String> labels, SourceLocation location, Execution execution) {
    return new InsertConverter(labels, location, execution);
  }

  /** What {@link #make} needs of these values, one for each column: the time, and texts. */
  List<Expression> inputsOf(List<Value> values, Coercions coercions) {
    if (values.size() != columns.size()) {
      throw SqlErrorCode.SYNTAX.at(
          coercions.location(),
          "The INSERT names " + columns.size() + " columns but gives " + values.size() + " values");
    }
    // An invalid time must fail. If it became NULL, the event would get the current time.
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                columns.get(i).equals(Reserved.TIME)
                    ? coercions.asStrictTime(values.get(i))
                    : coercions.asText(values.get(i)))
        .toList();
  }

  /** The event of one row, which gives the value of each of the inputs by its position. */
  Event make(IntFunction<@Nullable Object> row, SourceLocation location) {
    return SqlErrorCode.BAD_VALUE.guard(
        location,
        () -> {
          int timeAt = columns.indexOf(Reserved.TIME);
          Event.Builder builder =
              Event.at(
                      Micros.of(
                          timeAt >= 0 && row.apply(timeAt) instanceof Instant given
                              ? given
                              : execution.now()))
                  .host(THIS_HOST);
          for (int i = 0; i < columns.size(); i++) {
            if (i != timeAt && !isComputed(columns.get(i))) {
              ColumnNames.set(builder, columns.get(i), (String) row.apply(i));
            }
          }
          Event event = builder.build();
          EventLimits.check(event);
          return event;
        });
  }

  static boolean isComputed(String column) {
    return Reserved.contains(column)
        && (column.equals(Reserved.KEY) || !SetColumns.SHOWN.contains(column));
  }
}
