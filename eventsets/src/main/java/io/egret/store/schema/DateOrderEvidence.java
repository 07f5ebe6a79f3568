package io.egret.store.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.event.Event;
import io.egret.time.Micros;
import io.egret.value.DateOrder;
import io.egret.value.TimeValues;
import io.egret.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Infers whether a field's dates, such as {@code 03/04/2024}, have the day or the month first, by
 * comparing them with the events' times. The loader knew the order, if need be from {@code
 * --time-format}; this recovers it for the catalog.
 */
final class DateOrderEvidence {
  private static final int SAMPLED_EVENTS = 20;
  private static final long LARGEST_OFFSET = 14 * 3_600 * Micros.PER_SECOND;
  private static final long OFFSET_STEP = 15 * 60 * Micros.PER_SECOND;

  private DateOrderEvidence() {}

  /** The kind that settles the order, for the one field that an event's time can have come from. */
  static Map<String, Set<ValueKind>> in(List<Event> events) {
    TimeValues times = new TimeValues();
    for (Event event : events.subList(0, Math.min(SAMPLED_EVENTS, events.size()))) {
      List<Map.Entry<String, ValueKind>> sources = new ArrayList<>();
      event
          .fields()
          .forEach(
              (field, value) -> {
                if (times.kindOf(value).isTime()) {
                  for (DateOrder order : List.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)) {
                    if (readsAs(value, order, event.id().time(), times)) {
                      sources.add(
                          Map.entry(
                              field,
                              order == DateOrder.DAY_FIRST
                                  ? ValueKind.DAY_FIRST_DATE
                                  : ValueKind.MONTH_FIRST_DATE));
                    }
                  }
                }
              });
      if (sources.size() == 1) {
        return Map.of(sources.get(0).getKey(), Set.of(sources.get(0).getValue()));
      }
    }
    return Map.of();
  }

  /** Whether the value is that time in any zone. */
  private static boolean readsAs(String value, DateOrder order, long time, TimeValues times) {
    byte[] text = value.getBytes(UTF_8);
    long offset =
        times.read(text, 0, text.length, order)
            ? times.timestamp().localMicros() - time
            : Long.MAX_VALUE;
    return Math.abs(offset) <= LARGEST_OFFSET && offset % OFFSET_STEP == 0;
  }
}
