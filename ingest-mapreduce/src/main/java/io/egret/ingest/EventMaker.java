package io.egret.ingest;

import io.egret.event.Event;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.extract.FieldValues;
import io.egret.ingest.parse.RawRecord;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.Syntax.Shape;
import io.egret.ingest.parse.TimeFinder;
import io.egret.ingest.parse.TimeRule;
import io.egret.ingest.stream.LoadSteps;
import io.egret.timestamp.Stamp;
import io.egret.timestamp.Timeline;
import java.io.IOException;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times a scanner's records, counts them and makes events of them. Every kind of load uses it. */
final class EventMaker {
  private final Recipe recipe;
  private final RecordScanner scanner;
  private final LongSupplier fallbackTime;
  private final TimeFinder finder;
  private final Timeline timeline;
  private final Stamp stamp = new Stamp();
  private final boolean storesFields;

  /** The key's fields, and those that the datatype stores at load. */
  private final Set<String> storedAnyway;

  private final LoadExtraction extraction;

  private long lastOwnTime = Timeline.NO_TIME;
  private long time;
  private boolean hasOwnTime;

  private long wanted;
  private long skipped;
  private long timeless;
  private long unparsed;
  private long undecodable;
  private long earliest = Long.MAX_VALUE;
  private long afterLatest = Long.MIN_VALUE;

  EventMaker(Recipe recipe, RecordScanner scanner) {
    this(recipe, scanner, recipe.reading()::fallbackTime);
  }

  EventMaker(Recipe recipe, RecordScanner scanner, LongSupplier fallbackTime) {
    Syntax syntax = recipe.reading().syntax();
    TimeRule rule = syntax.time();
    this.recipe = recipe;
    this.scanner = scanner;
    this.fallbackTime = fallbackTime;
    this.finder = TimeFinder.of(syntax);
    this.timeline =
        new Timeline(ZoneId.of(syntax.zone()), rule == null ? 0 : rule.firstYear(), this::series);
    this.storesFields = syntax.shape() != Shape.TEXT && syntax.shape() != Shape.LOGFMT;
    LoadSteps steps = recipe.reading().extraction();
    this.storedAnyway = new LinkedHashSet<>(recipe.keyFields());
    storedAnyway.addAll(steps == null ? List.of() : steps.stored());
    storedAnyway.removeIf(Reserved::contains);
    this.extraction =
        new LoadExtraction(
            steps,
            Stream.concat(storedAnyway.stream(), Stream.ofNullable(recipe.hostField())).toList());
  }

  /** Steps to the next record and times it, or says that there is none for now. */
  boolean next() throws IOException {
    if (!scanner.next()) {
      return false;
    }
    if (!record().hasGrown()) {
      long own =
          finder.find(record(), scanner.fields(), stamp) ? timeline.place(stamp) : Timeline.NO_TIME;
      hasOwnTime = own != Timeline.NO_TIME;
      lastOwnTime = hasOwnTime ? own : lastOwnTime;
      time = lastOwnTime != Timeline.NO_TIME ? lastOwnTime : fallbackTime.getAsLong();
    }
    return true;
  }

  RawRecord record() {
    return scanner.record();
  }

  boolean hasOwnTime() {
    return hasOwnTime;
  }

  /** Counts the record as one that is stored already. */
  void skip() {
    skipped += count();
  }

  /** Makes the record's event, and counts it as new. */
  Event make(long stream, long seq) {
    wanted += count();
    return labelled().origin(stream, seq).message(scanner.message()).build();
  }

  /** Adds the file and the line to the news that the event passes a limit. */
  LoadException refusal(String file, IllegalArgumentException cause) {
    return new LoadException(file, record().place() + ": " + cause.getMessage());
  }

  Counts counts() {
    return new Counts(
        wanted, skipped, timeless, unparsed, undecodable, new TimeRange(earliest, afterLatest));
  }

  private int count() {
    if (record().hasGrown()) {
      return 0;
    }
    timeless += hasOwnTime ? 0 : 1;
    unparsed += scanner.isWellFormed() ? 0 : 1;
    undecodable += scanner.undecodable();
    earliest = Math.min(earliest, time);
    afterLatest = Math.max(afterLatest, time + 1);
    return 1;
  }

  private Event.Builder labelled() {
    Map<String, String> extracted =
        isComplete() ? Map.of() : extraction.fieldsOf(scanner, this::label);
    Event.Builder event =
        Event.at(time)
            .host(host(extracted))
            .source(recipe.reading().source())
            .datatype(recipe.reading().datatype());
    for (String field : storedAnyway) {
      event.field(field, extracted.get(field));
    }
    if (storesFields && scanner.isWellFormed()) {
      scanner.fields().forEach((name, value) -> event.field(FieldValues.fieldName(name), value));
    }
    recipe.fields().forEach(event::field);
    return event;
  }

  /** Whether the record's own fields leave nothing to extract, as they mostly do in JSON. */
  private boolean isComplete() {
    return storesFields
        && scanner.isWellFormed()
        && scanner.fields().keySet().containsAll(storedAnyway)
        && (recipe.hostField() == null || scanner.fields().containsKey(recipe.hostField()));
  }

  private @Nullable String label(String column) {
    return switch (column) {
      case Reserved.HOST -> recipe.host();
      case Reserved.SOURCE -> recipe.reading().source();
      default -> null;
    };
  }

  private String host(Map<String, String> extracted) {
    String field = recipe.hostField();
    String own =
        field == null || !scanner.isWellFormed()
            ? null
            : scanner.fields().getOrDefault(field, extracted.get(field));
    return own == null || own.isEmpty() ? recipe.host() : own;
  }

  private String series() {
    Event event = labelled().build();
    return recipe.keyFields().stream().map(event::get).collect(Collectors.joining("\0"));
  }
}
