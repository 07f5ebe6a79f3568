package io.egret.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import io.egret.event.Event;
import io.egret.eventsets.EventWriter;
import io.egret.ingest.Counts;
import io.egret.ingest.LoadException;
import io.egret.ingest.LoadOptions;
import io.egret.ingest.Parsed;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.StreamRecords;
import io.egret.store.write.EventHeap;
import io.egret.store.write.Identities;
import io.egret.time.Micros;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Stores one request's events.
 *
 * <p>Their stream is a hash of the idempotency key and the body, so a retry has the same identities
 * and the write guard drops it, however much of the first try was stored. A key used again for
 * another body loses nothing.
 */
record BatchIngest(Store store, String setName, LoadOptions options) {
  /** Short lines and fields take far more memory as events than as bytes. */
  private static final long MAX_HEAP_BYTES = 128 << 20;

  /** Enough to change a guessed year as well as a fallback time. */
  private static final long ANOTHER_YEAR = Duration.ofDays(400).toNanos() / 1_000;

  /** Returns once the events are durable. */
  Counts store(byte[] body, @Nullable String idempotencyKey) throws IOException {
    long stream =
        streamOf(idempotencyKey == null ? UUID.randomUUID().toString() : idempotencyKey, body);
    long now = Micros.now();
    Parsed parsed = parse(body, stream, now);
    if (parsed.events().isEmpty()) {
      return Counts.NONE;
    }
    StoredSet set = open();
    // Most bodies carry their own times, and so need nothing remembered about them.
    if (idempotencyKey != null
        && !parsed.events().equals(parse(body, stream, now - ANOTHER_YEAR).events())) {
      parsed = parse(body, stream, pin(set.streams(), stream, now));
    }
    return parsed.summary().counts().withAdded(write(set, parsed.events()));
  }

  private StoredSet open() throws IOException {
    StoredSet set = store.openOrCreate(setName, options.setOptions());
    List<String> key = set.options().keyFields();
    if (options.toMap().containsKey("key") && !key.equals(options.setOptions().keyFields())) {
      throw new LoadException(
          "The EventSet " + set.name() + " has the key " + String.join(",", key));
    }
    return set;
  }

  private Parsed parse(byte[] body, long stream, long fallbackTime) throws IOException {
    Parsed parsed =
        Parsed.requestBody(body, options, store.datatypes(), stream, fallbackTime, MAX_HEAP_BYTES);
    if (parsed.events().stream().mapToLong(EventHeap::bytesOf).sum() >= MAX_HEAP_BYTES) {
      throw new Refusal(
          Refusal.TOO_LARGE, "The body has too many events and fields; send smaller batches");
    }
    return parsed;
  }

  private static long streamOf(String key, byte[] body) {
    return Hashing.xxh3_64()
            .hashStream()
            .putByteArray(key.getBytes(UTF_8))
            .putBytes(body)
            .getAsLong()
        | 1;
  }

  private static long pin(StreamRecords records, long stream, long time) throws IOException {
    records.compareAndSet(stream, null, Long.toString(time));
    return Long.parseLong(records.read(stream).orElseThrow());
  }

  private static long write(StoredSet set, List<Event> events) throws IOException {
    // Only the set knows its key, and a key that is too long must refuse the body before any write.
    events.forEach(new Identities(set.options())::assign);
    try (EventWriter writer = set.loadWriter()) {
      for (Event event : events) {
        writer.write(event);
      }
      writer.flush();
      return writer.added();
    }
  }
}
