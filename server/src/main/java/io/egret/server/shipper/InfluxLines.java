package io.egret.server.shipper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import io.egret.ingest.RecordSink;
import io.egret.ingest.ShippedRecord;
import io.egret.text.ByteSearch;
import io.egret.text.Utf8;
import io.egret.value.ValueKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hbase.thirdparty.com.google.common.primitives.Longs;
import org.jspecify.annotations.Nullable;

/** Decodes the line protocol: {@code measurement,tag=value field=1i,other="text" 1717488000}. */
final class InfluxLines {
  private static final Pattern FLOAT =
      Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+");
  private static final Pattern UNSIGNED = Pattern.compile("\\d{1,20}");
  private static final Set<String> TRUE = Set.of("t", "T", "true", "True", "TRUE");
  private static final Set<String> FALSE = Set.of("f", "F", "false", "False", "FALSE");

  private final byte[] text;
  private final long unitNanos;
  private final Map<ByteBuffer, Head> known = new HashMap<>();
  private int at;

  /**
   * The start of a line. Fluent Bit numbers its points in a tag {@code _seq}, which keeps them
   * apart but must not make each a series.
   */
  private record Head(Series series, String number) {}

  /** A line is refused. It has no stack trace, since a body may have millions. */
  private static final class BadLine extends Exception {
    private static final long serialVersionUID = 1;

    BadLine(String reason) {
      super(reason, null, false, false);
    }
  }

  InfluxLines(byte[] text, long unitNanos) {
    this.text = text;
    this.unitNanos = unitNanos;
    this.at = Utf8.skipByteOrderMark(text, 0, text.length);
  }

  /** A number as a field stores it, or null if the text is none. */
  static @Nullable String numberOf(String text) {
    if (!FLOAT.matcher(text).matches()) {
      return null;
    }
    return ValueKind.of(text).isNumber()
        ? text
        : StringUtils.defaultIfEmpty(Series.textOf(Double.parseDouble(text)), null);
  }

  boolean decode(RecordSink sink) throws IOException {
    long readAgain = 0;
    while (skipBlanks()) {
      int start = at;
      try {
        if (text[at] != '#' && text[at] != '\n') {
          readLine(sink);
        }
      } catch (BadLine e) {
        sink.refuse(
            e.getMessage()
                + ", in '"
                + new String(text, start, Math.min(60, lineEnd(start) - start), UTF_8)
                + "'");
        // A string that was never closed has run into the next lines, which are read again within a
        // bound.
        readAgain += Math.max(0, at - lineEnd(start));
        at = readAgain <= 2L * text.length ? start : at;
      }
      at = lineEnd(at) + 1;
    }
    return true;
  }

  private void readLine(RecordSink sink) throws IOException, BadLine {
    Head head = readHead();
    ShippedRecord record = head.series().begin(sink);
    skipBlanks();
    // Telegraf sends the fields of one series and time in several lines, which must all be kept.
    long variant = head.number().hashCode() * 1_000L;
    do {
      String name = readName(true);
      if (name.isEmpty() || !take('=')) {
        throw new BadLine("a field is not of the form name=value");
      }
      variant += Hashing.xxh3_64().hashCharsToLong(name);
      readValue(record, record.has(name) ? name + "_field" : name);
    } while (take(','));
    skipBlanks();
    String timestamp = readWord();
    if (skipBlanks() && text[at] != '\n') {
      throw new BadLine("text follows the time");
    }
    if (!timestamp.isEmpty()) {
      Long time = Longs.tryParse(timestamp);
      if (time == null) {
        throw new BadLine("the time is no integer");
      }
      record.time(
          unitNanos == 1 ? EpochTimes.ofNanos(time) : EpochTimes.scaled(time, unitNanos / 1_000));
      // Points within one microsecond stay apart.
      variant += unitNanos == 1 ? Math.floorMod(time, 1_000) : 0;
    }
    head.series().identify(record, variant);
    sink.add();
  }

  private Head readHead() throws BadLine {
    int start = at;
    while (at < text.length && text[at] != ' ' && text[at] != '\n') {
      at += isEscape() ? 2 : 1;
    }
    ByteBuffer spelling = ByteBuffer.wrap(text, start, at - start);
    Head head = known.get(spelling);
    if (head == null) {
      at = start;
      head = parseHead();
      if (known.size() > Series.MAX_KEPT) {
        known.clear();
      }
      known.put(spelling, head);
    }
    return head;
  }

  private Head parseHead() throws BadLine {
    String measurement = readName(false);
    SortedMap<String, String> tags = new TreeMap<>();
    while (take(',')) {
      String name = readName(true);
      if (name.isEmpty() || !take('=')) {
        throw new BadLine("a tag is not of the form name=value");
      }
      Series.addTag(tags, name, readName(false));
    }
    String number = Objects.requireNonNullElse(tags.remove("_seq"), "");
    if (measurement.isEmpty()) {
      throw new BadLine("the measurement is missing");
    }
    return new Head(new Series("measurement", measurement, tags), number);
  }

  private void readValue(ShippedRecord record, String name) throws BadLine {
    if (take('"')) {
      record.text(name, readString());
      return;
    }
    String word = readWord();
    String digits = StringUtils.chop(word);
    String value;
    if (word.endsWith("i")) {
      value = Objects.toString(Longs.tryParse(digits), null);
    } else if (word.endsWith("u")) {
      value = UNSIGNED.matcher(digits).matches() ? digits : null;
    } else {
      value = TRUE.contains(word) ? "true" : FALSE.contains(word) ? "false" : numberOf(word);
    }
    if (value == null) {
      throw new BadLine(
          "the value of "
              + StringUtils.abbreviate(name, 60)
              + " is no number, boolean or quoted string");
    }
    record.value(name, value);
  }

  /** Up to the closing quote, which may be on a later line. */
  private String readString() throws BadLine {
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    while (!take('"')) {
      if (at >= text.length) {
        throw new BadLine("a string has no closing quote");
      }
      at +=
          text[at] == '\\' && at + 1 < text.length && (text[at + 1] == '"' || text[at + 1] == '\\')
              ? 1
              : 0;
      value.write(text[at++]);
    }
    return value.toString(UTF_8);
  }

  private String readName(boolean endsAtEquals) {
    int start = at;
    boolean hasEscape = false;
    while (at < text.length && !endsWord(text[at]) && !(endsAtEquals && text[at] == '=')) {
      hasEscape |= isEscape();
      at += isEscape() ? 2 : 1;
    }
    String name = new String(text, start, at - start, UTF_8);
    return hasEscape ? name.replace("\\ ", " ").replace("\\,", ",").replace("\\=", "=") : name;
  }

  private String readWord() {
    int start = at;
    while (at < text.length && !endsWord(text[at]) && text[at] != '\r') {
      at++;
    }
    return new String(text, start, at - start, UTF_8);
  }

  private boolean isEscape() {
    return text[at] == '\\'
        && at + 1 < text.length
        && (text[at + 1] == ' ' || text[at + 1] == ',' || text[at + 1] == '=');
  }

  private static boolean endsWord(byte next) {
    return next == ' ' || next == ',' || next == '\n';
  }

  private boolean take(char wanted) {
    boolean found = at < text.length && text[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  /** Says whether any text is left. */
  private boolean skipBlanks() {
    while (at < text.length && (text[at] == ' ' || text[at] == '\t' || text[at] == '\r')) {
      at++;
    }
    return at < text.length;
  }

  private int lineEnd(int from) {
    return ByteSearch.indexOf(text, Math.min(from, text.length), text.length, '\n');
  }
}
