package io.egret.udf;

import io.egret.engine.ErrorCode;
import io.egret.engine.expression.Expressions;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.event.FieldType;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.read.Select;
import io.egret.store.schema.SetSchema;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hbase.security.User;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PDataType;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the functions of {@code (set, key, field, time)}, which read that series around
 * that time.
 */
abstract class SeriesUdf extends Udf {
  private static final String CLIENT_ONLY =
      """
      it reads an EventSet, which a region server must not do, and Phoenix sends WHERE, GROUP BY, \
      ORDER BY and aggregates there. Call it in the select list of a subquery that has a GROUP BY or \
      a LIMIT, and use the result outside: SELECT SUM(v) FROM (SELECT DELTA('meters', "_key", 'kwh', \
      "_time") AS v FROM EGRET.METERS_PKT GROUP BY "_key", "_time")""";

  /** Who compiled the statement, since other threads may run it. Null in a copy made elsewhere. */
  private final @Nullable User caller;

  private @Nullable Opened opened;

  private record Opened(FieldType type, SeriesCursors cursors) {}

  SeriesUdf(String name, PDataType<?> type, List<Expression> children) throws IOException {
    super(name, type, children);
    this.caller = CallSite.current() == CallSite.STATEMENT ? User.getCurrent() : null;
  }

  /** The filter for the events that this function considers. */
  abstract ScanFilter counts(String field, FieldType type);

  /** Passes the events whose field is not NULL when it is read as this type. */
  static ScanFilter hasValue(String field, FieldType type) {
    return ScanFilter.on(ScanColumn.of(field, type), Expressions::isNotNull);
  }

  /** The function's value at a time, given the field's type and the series' points around it. */
  abstract @Nullable Object valueAt(long time, NeighbourPoints neighbours, FieldType type);

  @Override
  final @Nullable Object call(Arguments arguments) throws IOException {
    if (caller == null) {
      throw new IOException(CLIENT_ONLY);
    }
    String set = arguments.text(0);
    String field = arguments.text(2);
    Long time = arguments.integer(3);
    if (set == null || field == null || time == null) {
      return null;
    }
    if (opened == null) {
      opened = open(Store.on(CallerConnection.connectionOf(caller)), set, field);
    }
    String key = Objects.requireNonNullElse(arguments.text(1), "");
    return valueAt(time, opened.cursors.neighboursAt(key, time), opened.type);
  }

  private Opened open(Store store, String name, String field) throws IOException {
    StoredSet set =
        store.find(name).orElseThrow(() -> new IOException("there is no EventSet '" + name + "'"));
    SetSchema schema = set.schema();
    FieldType type = schema.typeOf(field);
    // Phoenix plans this statement, so it cannot be restarted from here when a field's type widens.
    StoredSet events =
        set.extracting(
            schema.extractionFor(List.of(field)),
            widened -> {
              throw ErrorCode.BAD_VALUE.error(
                  "The type of the field " + widened + " is wider now; run the statement again");
            });
    ScanFilter counted = counts(field, type);
    SeriesCursor.Source source =
        (key, times, order, limit) ->
            events.select(
                new Select(
                    ScanFilter.ofKeys(Set.of(key)).and(ScanFilter.during(times)).and(counted),
                    Set.of(field),
                    order,
                    limit));
    return new Opened(type, new SeriesCursors(source, field, SeriesCursors.MAX_BYTES));
  }
}
