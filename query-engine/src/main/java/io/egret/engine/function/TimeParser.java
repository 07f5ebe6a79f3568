package io.egret.engine.function;

import io.egret.timestamp.ParsedTimestamp;
import io.egret.value.DateOrder;
import io.egret.value.TimeValues;
import java.time.ZoneId;

/** Reads a time in any format that a field of times may have. For one thread. */
final class TimeParser {
  private final IsoTimeParser iso;
  private final TimeValues others = new TimeValues();
  private final ZoneClock clock;
  private final DateOrder order;

  /** The zone is that of times without an offset. */
  TimeParser(ZoneId zone, DateOrder order) {
    this.iso = new IsoTimeParser(zone);
    this.clock = new ZoneClock(zone);
    this.order = order;
  }

  /** Microseconds since 1970, or {@link IsoTimeParser#NO_TIME}. */
  long parse(byte[] text, int from, int to) {
    long time = iso.parse(text, from, to);
    if (time != IsoTimeParser.NO_TIME || !others.read(text, from, to, order)) {
      return time;
    }
    ParsedTimestamp timestamp = others.timestamp();
    return timestamp.hasOffset()
        ? timestamp.localMicros() - timestamp.offsetMicros()
        : clock.fromLocal(timestamp.localMicros());
  }
}
