package io.egret.ingest;

import io.egret.block.batch.EventBatch;
import io.egret.block.batch.RowWriter;
import io.egret.datatype.Kind;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.eventsets.EventSetOptions;
import io.egret.extract.FieldMap;
import io.egret.extract.FieldValues;
import io.egret.extract.Severity;
import io.egret.ingest.parse.Findings;
import io.egret.ingest.parse.RawRecord;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.Syntax.Shape;
import io.egret.ingest.parse.TimeFinder;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.RejectedRecords;
import io.egret.ingest.stream.LoadSteps;
import io.egret.store.write.IdentityAssigner;
import io.egret.time.Micros;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimestampResolver;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a scanner's records into events: it finds each one's time, validates it against the
 * limits, counts it and adds it to a batch. Loads of files, pipes and request bodies share it.
 */
final class RecordConverter {
  private final StreamSpec spec;
  private final RecordScanner scanner;
  private final LongSupplier fallbackTime;
  private final TimeFinder finder;
  private final TimestampResolver resolver;
  private final ParsedTimestamp timestamp = new ParsedTimestamp();
  private final boolean storesFields;
  private final boolean storesSeverity;
  private final boolean isTable;

  /** Null unless it reads Parquet. */
  private final @Nullable ReservedColumns columns;

  /** The key's fields, and those that the datatype stores at load. */
  private final Set<String> storedAnyway;

  /** Holds a row that is only inspected, and not written. */
  private final EventBatch scratch = new EventBatch();

  private final RowWriter scratchRow = new RowWriter(scratch);
  private final Function<String, @Nullable String> labels = this::label;
  private EventBatch batch = scratch;
  private RowWriter batchRow = scratchRow;

  private final LoadExtraction extraction;

  /** Checks the limits as the set's writer will, with the key. */
  private final IdentityAssigner limits;

  private long lastOwnTime = TimestampResolver.NO_TIME;
  private long time;
  private boolean hasOwnTime;
  private boolean hasFineTime;

  private long wanted;
  private long skipped;
  private long timeless;
  private long unparsed;
  private long undecodable;
  private RejectedRecords refusals = RejectedRecords.NONE;
  private Findings.Builder findings = new Findings.Builder();
  private long lastRefused = -1;
  private long earliest = Long.MAX_VALUE;
  private long afterLatest = Long.MIN_VALUE;

  RecordConverter(StreamSpec spec, RecordScanner scanner) {
    this(spec, scanner, spec.reading()::fallbackTime, spec.keyFields());
  }

  RecordConverter(
      StreamSpec spec, RecordScanner scanner, LongSupplier fallbackTime, List<String> setKey) {
    Syntax syntax = spec.reading().syntax();

    this.spec = spec;
    this.scanner = scanner;
    this.fallbackTime = fallbackTime;
    this.limits = new IdentityAssigner(EventSetOptions.DEFAULT.withKeyFields(setKey));
    this.finder = TimeFinder.of(syntax);
    this.resolver = syntax.timestampResolver(this::series);
    this.storesFields = syntax.storesFields();
    this.isTable = syntax.shape() == Shape.CSV;
    this.columns = syntax.shape() == Shape.PARQUET ? new ReservedColumns(spec, scanner) : null;
    // For any other datatype, the extraction steps find the severity.
    this.storesSeverity =
        storesFields
            && syntax.grouping() != null
            && (syntax.envelope() == null
                || spec.reading().datatype().equals(Kind.JSON.toString()));
    LoadSteps steps = spec.reading().extraction();
    this.storedAnyway = new LinkedHashSet<>(spec.keyFields());
    storedAnyway.addAll(steps == null ? List.of() : steps.stored());
    storedAnyway.removeIf(Reserved::contains);
    this.extraction =
        new LoadExtraction(
            steps,
            Stream.concat(storedAnyway.stream(), Stream.ofNullable(spec.hostField())).toList());
  }

  /** Advances to the next record and finds its time. Returns false if none is available yet. */
  boolean next() throws IOException {
    if (!scanner.next()) {
      return false;
    }
    // A container's stdout and stderr events may grow alternately, so the last time may be the
    // other's.
    if (!record().hasGrown() || record().hasEnvelope()) {
      long own =
          finder.find(record(), scanner.fields(), timestamp)
              ? resolver.resolve(timestamp)
              : TimestampResolver.NO_TIME;
      hasOwnTime = own != TimestampResolver.NO_TIME;
      hasFineTime |= hasOwnTime && own % Micros.PER_SECOND != 0;
      lastOwnTime = hasOwnTime ? own : lastOwnTime;
      time = lastOwnTime != TimestampResolver.NO_TIME ? lastOwnTime : fallbackTime.getAsLong();
    }
    return true;
  }

  RawRecord record() {
    return scanner.record();
  }

  boolean hasOwnTime() {
    return hasOwnTime;
  }

  /** Whether any record so far had a time of its own with a fraction of a second. */
  boolean hasFineTime() {
    return hasFineTime;
  }

  /** Whether the record has the fallback time, as neither it nor one before has its own. */
  boolean hasFallbackTime() {
    return lastOwnTime == TimestampResolver.NO_TIME;
  }

  /**
   * Counts the record as already stored, unless it is over a limit and so was refused by the
   * earlier load.
   */
  void skip() {
    if (record().refusal() == null && limitPassedBy(scratch, writeScratch()) == null) {
      skipped += count();
    } else {
      lastRefused = record().start();
    }
  }

  /**
   * Adds the record to the batch and counts it as new. If it is over a limit, counts it as refused
   * and returns false.
   */
  boolean addTo(EventBatch target, long stream, long seq) {
    String limit = record().refusal();
    if (limit == null) {
      if (!target.equals(batch)) {
        batch = target;
        batchRow = new RowWriter(target);
      }
      limit = limitPassedBy(target, write(batchRow, stream, seq));
      if (limit == null) {
        wanted += count();
        return true;
      }
      target.removeLast();
    }
    // A record comes again each time that it grows.
    if (record().start() != lastRefused) {
      lastRefused = record().start();
      refusals =
          refusals.plus(new RejectedRecords.Reason(lastRefused, record().lineNumber(), limit));
    }
    return false;
  }

  LoadCounts counts() {
    TimeRange times = new TimeRange(earliest, afterLatest);
    return new LoadCounts(
        wanted, skipped, timeless, unparsed, undecodable, refusals, times, findings.build());
  }

  /** Counts from zero again. The range of times stays the whole one. */
  void resetCounts() {
    wanted = 0;
    skipped = 0;
    timeless = 0;
    unparsed = 0;
    undecodable = 0;
    findings = new Findings.Builder();
    refusals = RejectedRecords.NONE;
  }

  /** The time of the latest record that had its own. */
  long lastOwnTime() {
    return lastOwnTime;
  }

  private int writeScratch() {
    scratch.clear();
    return write(scratchRow, 0, 0);
  }

  private @Nullable String limitPassedBy(EventBatch rows, int row) {
    try {
      limits.assign(rows, row);
      return null;
    } catch (IllegalArgumentException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private int count() {
    if (record().hasGrown()) {
      return 0;
    }
    scanner.report(findings);
    timeless += hasOwnTime || scanner.role() == RecordScanner.Role.NON_DATA ? 0 : 1;
    unparsed += scanner.isWellFormed() ? 0 : 1;
    undecodable += scanner.undecodable();
    earliest = Math.min(earliest, time);
    afterLatest = Math.max(afterLatest, time + 1);
    return 1;
  }

  private int write(RowWriter event, long stream, long seq) {
    Map<String, String> extracted = isComplete() ? Map.of() : extraction.fieldsOf(scanner, labels);
    String host = hostOfField(extracted);
    if (columns == null) {
      scanner.beginRow(event, time, stream, seq);
      event.labels(
          host == null ? spec.host() : host, spec.reading().source(), spec.reading().datatype());
    } else {
      columns.begin(event, time, stream, seq, host);
    }
    if (!extracted.isEmpty()) {
      storedAnyway.forEach(field -> event.field(field, extracted.get(field)));
    }
    for (int i = 0; storesFields && scanner.isWellFormed() && i < scanner.fields().size(); i++) {
      FieldMap.Field field = scanner.fields().at(i);
      if (columns == null || !columns.takes(field.getKey(), hasOwnTime)) {
        event.field(
            FieldValues.fieldName(field.getKey()), field.bytes(), field.start(), field.end());
      }
    }
    // A CSV file's own severity column is stored as written.
    Severity severity =
        storesSeverity
                && !(isTable
                    && (scanner.fields().isEmpty() || scanner.fields().containsKey(Severity.FIELD)))
                && (scanner.isWellFormed() || !isTable)
                && (columns == null || !columns.isWholeEvent())
            ? scanner.severity()
            : null;
    if (severity != null && scanner.fields().size() < EventLimits.MAX_FIELDS) {
      event.field(Severity.FIELD, severity.name());
    }
    if (!spec.fields().isEmpty()) {
      spec.fields().forEach(event::field);
    }
    return event.end();
  }

  /** Whether the record's own fields leave nothing to extract, as they mostly do in JSON. */
  private boolean isComplete() {
    return storesFields
        && scanner.isWellFormed()
        && scanner.fields().keySet().containsAll(storedAnyway)
        && (spec.hostField() == null || scanner.fields().containsKey(spec.hostField()));
  }

  private @Nullable String label(String column) {
    return switch (column) {
      case Reserved.HOST -> spec.host();
      case Reserved.SOURCE -> spec.reading().source();
      default -> null;
    };
  }

  private @Nullable String hostOfField(Map<String, String> extracted) {
    String field = spec.hostField();
    String own =
        field == null || !scanner.isWellFormed()
            ? null
            : scanner.fields().getOrDefault(field, extracted.get(field));
    return own == null || own.isEmpty() ? null : own;
  }

  private String series() {
    int row = writeScratch();
    return spec.keyFields().stream()
        .map(field -> scratch.get(row, field))
        .collect(Collectors.joining("\0"));
  }
}
