package io.egret.ingest.parse;

import io.egret.block.batch.RowWriter;
import io.egret.event.EventLimits;
import io.egret.extract.FieldLevels;
import io.egret.extract.FieldMap;
import io.egret.extract.Severity;
import io.egret.ingest.parse.Syntax.Shape;
import io.egret.ingest.parse.Syntax.Table;
import io.egret.text.ByteSearch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the records of an input and parses their fields. What it returns is valid only
 * until it advances.
 */
public final class RecordScanner {
  private static final char REPLACEMENT = '\ufffd';

  /** What a record is to its file. */
  public enum Role {
    DATA,
    /** A row of units or totals. It is an event, but has no fields. */
    NON_DATA,
    /** It names columns, and is no event. */
    HEADER
  }

  private final Input input;
  private final RecordSplitter splitter;
  private final FieldParser parser;
  private final FieldMap fields = new FieldMap();
  private RawRecord record = new RawRecord();

  /** The record in valid UTF-8: itself, unless it has bytes that had to be replaced. */
  private RawRecord valid = record;

  private @Nullable String message;
  private boolean wellFormed;
  private int undecodable;

  /** Starts at this offset of a file, with nothing to read until it is {@linkplain #feed fed}. */
  public RecordScanner(Syntax syntax, long offset) {
    this(syntax, offset, offset == 0 ? 1 : 0);
  }

  /** The same, where the number of the line at the offset is known. */
  public RecordScanner(Syntax syntax, long offset, long lineNumber) {
    input = new Input(syntax, offset, lineNumber);
    splitter =
        syntax.shape() == Shape.JSON_VALUES
            ? new JsonSplitter(input, syntax.grouping())
            : byLines(syntax, input);
    parser =
        switch (syntax.shape()) {
          case TEXT -> syntax.envelope() == null ? (raw, none) -> true : new EnvelopeFields();
          case LOGFMT -> new LogfmtFields();
          case JSON_LINES, JSON_VALUES -> new JsonFields();
          case PARQUET -> new ParquetFields();
          case CSV -> new CsvFields(Objects.requireNonNull(syntax.table()), syntax.time());
        };
  }

  /**
   * Gives it the bytes that come next. The caller closes the stream.
   *
   * @param isLast whether the file ends with them; otherwise half a record waits for more
   */
  public void feed(InputStream in, boolean isLast) {
    input.feed(in, isLast);
  }

  /**
   * Advances to the next record, or returns false if none is available yet. A record that exceeds a
   * limit is returned too, with its {@link RawRecord#refusal}.
   */
  public boolean next() throws IOException {
    boolean found = nextOfAnyRole();
    while (found && role() == Role.HEADER) {
      found = nextOfAnyRole();
    }
    return found;
  }

  public Role role() {
    return parser.role();
  }

  /** Adds what there is to notice in this record. */
  public void report(Findings.Builder findings) {
    findings.lines += record.lineCount();
    parser.report(findings);
  }

  /** The severity that its fields state, or that its text does if it has none of its own. */
  public @Nullable Severity severity() {
    return record.bytes[0] == '{' || !(fields.isEmpty() || parser instanceof EnvelopeFields)
        ? FieldLevels.of(fields)
        : Severity.inText(record.bytes, 0, record.firstLineLength);
  }

  private boolean nextOfAnyRole() throws IOException {
    RawRecord next = splitter.next();
    if (next == null) {
      return false;
    }
    record = next;
    if (record.length > EventLimits.MAX_VALUE_BYTES) {
      record.refuseAsTooLong("");
    }
    valid = record;
    message = null;
    undecodable =
        ByteSearch.isAscii(record.bytes, 0, record.length) || message().indexOf(REPLACEMENT) < 0
            ? 0
            : replaceUndecodable();
    fields.clear();
    wellFormed = parser.parse(record, fields);
    if (!valid.equals(record)) {
      Map.copyOf(fields).forEach(fields::put);
    }
    return true;
  }

  public RawRecord record() {
    return record;
  }

  public String message() {
    if (message == null) {
      message = record.text(0, record.length);
    }
    return message;
  }

  /** Begins a row with this record as its message. */
  public void beginRow(RowWriter row, long time, long stream, long seq) {
    row.begin(time, stream, seq, valid.bytes, valid.length);
  }

  /** Skips the rest of the line in which it starts, and takes over a table's state, if any. */
  public void startInMidFile(@Nullable TableState table) throws IOException {
    input.skipLine();
    if (table != null && parser instanceof CsvFields rows) {
      rows.restore(table);
    }
  }

  /** Null unless it reads a table. */
  public @Nullable TableState tableState() {
    return parser instanceof CsvFields rows ? rows.state() : null;
  }

  /** The record's fields, in order. They must not be stored unless it {@link #isWellFormed}. */
  public FieldMap fields() {
    return fields;
  }

  public boolean isWellFormed() {
    return wellFormed;
  }

  /** How many bytes, or broken sequences of them, became U+FFFD in this record. */
  public int undecodable() {
    return undecodable;
  }

  /** Whether the available input ended inside a record that already exceeds a limit. */
  public boolean isSkipping() {
    return input.isSkipping() || splitter.isSkipping();
  }

  /** How far the file has been read. */
  public long offset() {
    return input.offset();
  }

  private int replaceUndecodable() {
    int count = (int) message().chars().filter(character -> character == REPLACEMENT).count();
    if (input.charset.equals(StandardCharsets.UTF_8)) {
      byte[] bytes = record.bytes;
      for (int i = 0; i + 2 < record.length; i++) {
        boolean asWritten =
            bytes[i] == (byte) 0xef && bytes[i + 1] == (byte) 0xbf && bytes[i + 2] == (byte) 0xbd;
        count -= asWritten ? 1 : 0;
      }
      if (parser instanceof JsonFields || parser instanceof EnvelopeFields) {
        // Jackson would refuse the whole record for one such byte.
        record.set(message());
      } else {
        valid = new RawRecord();
        valid.set(message());
      }
    }
    return count;
  }

  private static RecordSplitter byLines(Syntax syntax, Input input) {
    Table table = syntax.table();
    if (table != null) {
      return table.hasDirectives()
          ? RecordSplitter.perLine(new Lines(input))
          : new CsvSplitter(input, table, syntax.time());
    }
    Lines lines = new Lines(input);
    if (syntax.shape() == Shape.PARQUET) {
      return RecordSplitter.perLine(lines);
    }
    Syntax.Envelope envelope = syntax.envelope();
    if (envelope != null) {
      return new EnvelopeSplitter(lines, envelope);
    }
    BiPredicate<RawRecord, RawRecord> startsEvent = EventStarts.of(syntax);
    return startsEvent == null
        ? RecordSplitter.perLine(lines)
        : new TextSplitter(lines, startsEvent);
  }
}
