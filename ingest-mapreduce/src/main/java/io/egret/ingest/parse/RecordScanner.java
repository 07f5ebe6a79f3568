package io.egret.ingest.parse;

import com.google.re2j.Pattern;
import io.egret.ingest.parse.Syntax.Shape;
import io.egret.ingest.parse.Syntax.Table;
import io.egret.timestamp.Stamp;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Steps through records and their fields. What it gives is good until the next step. */
public final class RecordScanner {
  private static final char REPLACEMENT = '\ufffd';

  private final Input input;
  private final Splitter splitter;
  private final FieldParser parser;
  private final Map<String, String> fields = new LinkedHashMap<>();
  private RawRecord record = new RawRecord();
  private String message = "";
  private boolean wellFormed;
  private int undecodable;

  /** Starts at this offset of a file, with nothing to read until it is {@linkplain #feed fed}. */
  public RecordScanner(Syntax syntax, long offset) {
    input = new Input(syntax, offset);
    splitter =
        syntax.shape() == Shape.JSON_VALUES
            ? new JsonSplitter(input)
            : byLines(syntax, new Lines(input));
    parser =
        switch (syntax.shape()) {
          case TEXT -> (raw, none) -> true;
          case LOGFMT -> new LogfmtFields();
          case JSON_LINES, JSON_VALUES -> new JsonFields();
          case CSV -> new CsvFields(Objects.requireNonNull(syntax.table()));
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
   * Steps to the next record, or says that there is none for now.
   *
   * @throws IOException also if a record passes a limit, naming its line
   */
  public boolean next() throws IOException {
    RawRecord next = splitter.next();
    if (next == null) {
      return false;
    }
    record = next;
    message = record.text(0, record.length);
    undecodable = message.indexOf(REPLACEMENT) < 0 ? 0 : countUndecodable();
    fields.clear();
    wellFormed = parser.parse(record, fields);
    return true;
  }

  public RawRecord record() {
    return record;
  }

  public String message() {
    return message;
  }

  /** In the record's order. Unless it {@link #isWellFormed}, they are not to be stored. */
  public Map<String, String> fields() {
    return fields;
  }

  public boolean isWellFormed() {
    return wellFormed;
  }

  /** How many bytes, or broken sequences of them, became U+FFFD in this record. */
  public int undecodable() {
    return undecodable;
  }

  /** How far the file has been read. */
  public long offset() {
    return input.offset();
  }

  private int countUndecodable() {
    int count = (int) message.chars().filter(character -> character == REPLACEMENT).count();
    if (input.charset.equals(StandardCharsets.UTF_8)) {
      byte[] bytes = record.bytes;
      for (int i = 0; i + 2 < record.length; i++) {
        boolean asWritten =
            bytes[i] == (byte) 0xef && bytes[i + 1] == (byte) 0xbf && bytes[i + 2] == (byte) 0xbd;
        count -= asWritten ? 1 : 0;
      }
      if (parser instanceof JsonFields) {
        // Jackson would refuse the whole record for one such byte.
        record.set(message);
      }
    }
    return count;
  }

  private static Splitter byLines(Syntax syntax, Lines lines) {
    Table table = syntax.table();
    if (table != null) {
      return new CsvSplitter(lines, table);
    }
    if (syntax.firstLine() != null) {
      Pattern firstLine = Pattern.compile(syntax.firstLine());
      return new TextSplitter(lines, line -> firstLine.matcher(line.text(0, line.length)).find());
    }
    if (syntax.time() == null || syntax.shape() == Shape.JSON_LINES) {
      return Splitter.perLine(lines);
    }
    if (syntax.shape() == Shape.LOGFMT) {
      return new TextSplitter(lines, LogfmtFields::startsWithPair);
    }
    TimeFinder finder = TimeFinder.of(syntax);
    Stamp stamp = new Stamp();
    return new TextSplitter(lines, line -> finder.find(line, Map.of(), stamp));
  }
}
