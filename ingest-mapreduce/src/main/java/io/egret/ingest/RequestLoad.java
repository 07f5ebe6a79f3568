package io.egret.ingest;

import io.egret.block.batch.EventBatch;
import io.egret.event.Reserved;
import io.egret.ingest.detect.Detection;
import io.egret.ingest.detect.Sample;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.TimeRule;
import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.stream.ReadSettings;
import io.egret.ingest.stream.StreamIds;
import io.egret.store.Store;
import io.egret.store.client.ErrorMessages;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stores the events of one HTTP request, whose body may have any syntax that a file may have.
 *
 * <p>Their stream is a hash of the idempotency key and the body, and {@code _seq} is the offset in
 * the body. So a retry has the same identities and the write guard drops its duplicates, however
 * much of the first try was stored. A key that is reused for another body gives another stream, so
 * nothing is lost. Without a key, a repeated body counts as a retry only if it has a time with a
 * fraction of a second, since any other body could really occur twice.
 */
public final class RequestLoad {
  private static final String NAME = "request body";
  private static final String SOURCE = "http";

  private final Destination set;
  private final LoadSettings settings;

  /** A failure, of whatever kind, that came after some of the events were stored. */
  public static final class PartlyStored extends IOException implements ErrorMessages.Complete {
    private static final long serialVersionUID = 1;

    PartlyStored(Exception cause) {
      super("Only some of the events are stored: " + ErrorMessages.describe(cause), cause);
    }
  }

  /**
   * Prepares a load into a set, which is created at the first event.
   *
   * @throws LoadException if the set exists with another key
   */
  public RequestLoad(Store store, String set, LoadOptions options) throws IOException {
    this(
        LazySet.forRequest(store, set, options, Reserved.HOST),
        LoadSettings.of(options, store.datatypes()));
  }

  RequestLoad(Destination set, LoadSettings settings) {
    this.set = set;
    this.settings = settings.into(set);
  }

  /**
   * Returns once the events are durable.
   *
   * @param sender tells this client from others that may send the same body
   * @param received the time of the request, which stands for a file's modification time
   * @param heapBytes the events are flushed whenever they take this much memory
   * @throws LoadException if the body is refused as a whole, in which case none of it is stored
   */
  public FileSummary run(
      byte[] body, @Nullable String idempotencyKey, String sender, long received, long heapBytes)
      throws IOException {
    Content content = Content.of(body);
    Optional<Detection> detected =
        LoadException.withFileName(NAME, () -> settings.detect(Sample.of(content, false), SOURCE));
    if (detected.isEmpty()) {
      return FileSummary.empty(NAME);
    }
    Detection detection = detected.get();
    long stream =
        StreamIds.ofRequest(
            idempotencyKey == null ? sender + settings.options() : idempotencyKey, body);
    ReadSettings reading = readingOf(content, detection, received);
    RecordConverter converter = open(content, stream, reading);
    EventBatch batch = new EventBatch();
    boolean hasEvents = read(converter, stream, batch, idempotencyKey == null ? heapBytes : 1);
    if (idempotencyKey == null && !converter.hasFineTime()) {
      stream = StreamIds.unique();
      for (int row = 0; row < batch.size(); row++) {
        batch.setId(row, stream, batch.seq(row), "");
      }
    }
    // If the times depend on when the request arrived, pin that time so that a retry gets the same
    // ones.
    if (hasEvents
        && idempotencyKey != null
        && (converter.hasFallbackTime() || guessesYear(reading))) {
      converter = open(content, stream, readingOf(content, detection, pin(stream, received)));
      batch.clear();
      hasEvents = read(converter, stream, batch, 1);
    }
    // Readings have no stream, so a retry would overwrite later writes. A marker in the catalog
    // stops it.
    boolean notesEnd = hasEvents && idempotencyKey != null && set.options().onePerTime();
    long added = 0;
    if (notesEnd && set.read(StreamIds.ofFinishedRequest(stream)).isPresent()) {
      while (read(converter, stream, batch, heapBytes)) {
        batch.clear();
      }
    } else {
      added = write(batch, converter, stream, heapBytes);
      if (notesEnd) {
        set.compareAndSet(StreamIds.ofFinishedRequest(stream), null, "done");
      }
    }
    return FileSummary.of(
        NAME, reading, converter.counts().withAdded(added), detection.warnings(reading.syntax()));
  }

  private long write(EventBatch batch, RecordConverter converter, long stream, long heapBytes)
      throws IOException {
    long added = 0;
    try (Sink sink = new Sink(set, settings.options())) {
      while (read(converter, stream, batch, heapBytes)) {
        set.declareText(converter.counts().findings().textFields());
        sink.write(batch);
        added += sink.flush();
      }
      return added;
    } catch (IOException | RuntimeException e) {
      if (added > 0) {
        throw new PartlyStored(e);
      }
      throw e;
    }
  }

  private ReadSettings readingOf(Content body, Detection detection, long received)
      throws LoadException {
    return LoadException.withFileName(
        NAME, () -> settings.reading(detection, SampledFile.passOver(body), SOURCE, received));
  }

  private RecordConverter open(Content body, long stream, ReadSettings reading) throws IOException {
    LoadOptions options = settings.options();
    // The request alone decides its events, so that a retry gives the same ones.
    List<String> requestedKey = options.setOptions().keyFields();
    StreamSpec spec = StreamSpec.of(stream, reading, settings.host(), options, requestedKey);
    RecordScanner scanner = new RecordScanner(reading.syntax(), 0);
    scanner.feed(body.open(0), true);
    return new RecordConverter(spec, scanner, reading::fallbackTime, set.options().keyFields());
  }

  /** Reads on until the batch has an event and this many bytes, and says whether it has any. */
  private static boolean read(
      RecordConverter converter, long stream, EventBatch batch, long heapBytes) throws IOException {
    while ((batch.size() == 0 || batch.heapBytes() < heapBytes) && converter.next()) {
      if (!converter.addTo(batch, stream, converter.record().start()) && batch.size() == 0) {
        // A refused record leaves its field names in the batch.
        batch.clear();
      }
    }
    return batch.size() > 0;
  }

  private boolean guessesYear(ReadSettings reading) {
    TimeRule time = reading.syntax().time();
    return time != null
        && (time.firstDay() != null
            || (time.firstYear() != 0 && settings.options().year().isEmpty()));
  }

  /** Records the arrival time of the first request with this stream, and returns that time. */
  private long pin(long stream, long received) throws IOException {
    set.compareAndSet(stream, null, Long.toString(received));
    return Long.parseLong(set.read(stream).orElseThrow());
  }
}
