package io.egret.plan;

import io.egret.query.Condition;
import io.egret.row.Row;
import io.egret.row.Term;
import io.egret.store.Select;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the last row of one series after another before a time. Each costs a read of its own, until
 * so many have been asked for that one read of the newest events is likely to serve the rest.
 */
final class LookBack {
  private static final int FIRST_SHARED_READ = 16;
  private static final int GROWTH = 4;

  /** For each series asked for so far. Reading these costs about as much as one call does. */
  private static final int SHARED_EVENTS = 64;

  private final Seeker seeker;
  private final Stretch earlier;
  private final Term series;
  private final Map<ByteBuffer, Row> known = new HashMap<>();
  private long searches;
  private long nextSharedRead = FIRST_SHARED_READ;
  private boolean knowsAll;

  /** The term gives the bytes that name a row's series, or NULL for a row that does not count. */
  LookBack(Seeker seeker, Stretch earlier, Term series) {
    this.seeker = seeker;
    this.earlier = earlier;
    this.series = series;
  }

  /** The series' last row. It may be missed only if it fails one of the hints. */
  Optional<Row> last(byte[] name, List<Condition> hints) {
    ByteBuffer key = ByteBuffer.wrap(name);
    if (!knowsAll
        && !known.containsKey(key)
        && ++searches == nextSharedRead
        && seeker.keepsTimesTogether()) {
      readShared();
    }
    if (knowsAll || known.containsKey(key)) {
      return Optional.ofNullable(known.get(key));
    }
    return seeker.first(
        new Stretch(
            earlier.times(), Stream.concat(earlier.hints().stream(), hints.stream()).toList()),
        Select.Order.NEWEST_FIRST,
        row -> Arrays.equals(name, (byte[]) series.evaluate(row)));
  }

  private void readShared() {
    nextSharedRead *= GROWTH;
    knowsAll =
        seeker.visit(
            earlier,
            Select.Order.NEWEST_FIRST,
            searches * SHARED_EVENTS,
            row -> {
              if (series.evaluate(row) instanceof byte[] name) {
                known.putIfAbsent(ByteBuffer.wrap(name), row);
              }
              return true;
            });
  }
}
