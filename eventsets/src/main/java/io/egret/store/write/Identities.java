package io.egret.store.write;

import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.EventLimits;
import io.egret.eventsets.EventSetOptions;
import io.egret.text.Utf8;
import java.security.SecureRandom;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Gives events the identities that they have in a set. For one thread. */
public final class Identities {
  private static final SecureRandom STREAMS = new SecureRandom();

  private final EventSetOptions options;
  private final long ownStream = STREAMS.nextLong() | 1;
  private long ownSeq;

  public Identities(EventSetOptions options) {
    this.options = options;
  }

  /**
   * The event with its key and origin.
   *
   * @throws IllegalArgumentException if it passes a limit
   */
  public Event assign(Event event) {
    EventId given = event.id();
    String key = keyOf(event);
    EventId id;
    if (options.onePerTime()) {
      id = new EventId(given.time(), 0, 0, key);
    } else if (given.stream() == 0 && given.seq() != 0) {
      throw new IllegalArgumentException("An origin's stream cannot be zero");
    } else if (given.stream() == 0) {
      id = new EventId(given.time(), ownStream, ownSeq++, key);
    } else {
      id = new EventId(given.time(), given.stream(), given.seq(), key);
    }
    Event identified = event.withId(id);
    EventLimits.check(identified);
    return identified;
  }

  private String keyOf(Event event) {
    List<String> fields = options.keyFields();
    if (fields.size() == 1) {
      return valueOf(event, fields.get(0));
    }
    return fields.stream()
        .map(field -> valueOf(event, field).replace("\\", "\\\\").replace(",", "\\,"))
        .collect(Collectors.joining(","));
  }

  private static String valueOf(Event event, String field) {
    return Utf8.wellFormed(Objects.requireNonNullElse(event.get(field), ""));
  }
}
