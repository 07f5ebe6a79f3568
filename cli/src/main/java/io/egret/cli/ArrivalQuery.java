package io.egret.cli;

import io.egret.cli.output.Results;
import io.egret.event.EventId;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Fetches, of the events with given identities, those that pass a user's condition. */
record ArrivalQuery(Connection connection, String set, String condition, ZoneId zone) {
  private static final int IDENTITY_COLUMNS = 4;

  interface Sink {
    /** Takes an event's columns that are not NULL. */
    void accept(Map<String, Object> columns) throws IOException;
  }

  void forEach(List<EventId> ids, Sink sink) throws SQLException, IOException {
    // The ranges let the store skip blocks; the identities then pick out the very events.
    String sql =
        "SELECT epoch_us(_time), _stream, _seq, _key, \"%s\".* FROM \"%1$s\" WHERE (%s\n) AND %s AND %s AND %s ORDER BY _time"
            .formatted(
                set,
                condition,
                between("_time", ids, EventId::time),
                between("_stream", ids, EventId::stream),
                between("_seq", ids, EventId::seq));
    Set<EventId> wanted = new HashSet<>(ids);
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      Results results = new Results(rows, zone);
      List<String> labels = results.labels();
      while (rows.next()) {
        String key = Objects.requireNonNullElse(rows.getString(IDENTITY_COLUMNS), "");
        if (wanted.contains(new EventId(rows.getLong(1), rows.getLong(2), rows.getLong(3), key))) {
          sink.accept(columnsOf(labels, results.values()));
        }
      }
    }
  }

  private static String between(String column, List<EventId> ids, ToLongFunction<EventId> part) {
    LongSummaryStatistics range = ids.stream().mapToLong(part).summaryStatistics();
    return ids.isEmpty()
        ? column + " BETWEEN 1 AND 0"
        : column + " BETWEEN " + range.getMin() + " AND " + range.getMax();
  }

  private static Map<String, Object> columnsOf(List<String> labels, List<@Nullable Object> values) {
    Map<String, Object> columns = new LinkedHashMap<>();
    for (int column = IDENTITY_COLUMNS; column < labels.size(); column++) {
      Object value = values.get(column);
      if (value != null) {
        columns.put(labels.get(column), value);
      }
    }
    return columns;
  }
}
