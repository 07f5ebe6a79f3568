package io.egret.ingest.detect;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.datatype.Datatype;
import io.egret.datatype.Rule;
import io.egret.event.EventLimits;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.source.Content;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The start of a file, held in memory so that several readings can be tried on it. */
public final class Sample {
  /** What a file grows by past this length has no say in its syntax. */
  public static final int BYTES = 256 << 10;

  private static final int CHUNK_BYTES = 64 << 10;
  private static final byte[] NULS = new byte[CHUNK_BYTES];
  private static final int MAX_RECORDS = 1_000;
  private static final int MIN_LINES = 3;

  /** Enough to see that a first record is too long, in any encoding. */
  private static final int MAX_BYTES = 2 * EventLimits.MAX_VALUE_BYTES + BYTES;

  private final Content file;
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private byte[] bytes = {};
  private long leadingNuls;
  private int lineFeeds;
  private int returns;
  private int wantedBytes = BYTES;
  private boolean growing = true;
  private boolean isWhole;

  /** An empty sample, to be {@linkplain #fill filled}. */
  public Sample(Content file) {
    this.file = file;
  }

  /**
   * Samples a file.
   *
   * @param growing whether a last line without a line end is yet to be finished
   */
  public static Sample of(Content file, boolean growing) throws IOException {
    Sample sample = new Sample(file);
    sample.growing = growing;
    sample.fill();
    return sample;
  }

  /** Reads on until it has enough or the bytes run out. */
  public void fill() throws IOException {
    boolean ranOut = false;
    try (InputStream in = file.open(leadingNuls + buffer.size())) {
      while (!ranOut && !isFull()) {
        byte[] chunk = in.readNBytes(CHUNK_BYTES);
        ranOut = chunk.length < CHUNK_BYTES;
        if (buffer.size() == 0 && Arrays.equals(chunk, NULS)) {
          leadingNuls += chunk.length;
        } else {
          add(chunk);
        }
      }
    }
    bytes = buffer.toByteArray();
    isWhole |= ranOut && !growing;
  }

  /** Says that nothing follows, so that a last line without a line end counts. */
  public void markWhole() {
    isWhole = true;
  }

  public boolean isFull() {
    return buffer.size() >= (Math.max(lineFeeds, returns) >= MIN_LINES ? wantedBytes : MAX_BYTES);
  }

  /** A scanner that has been fed the sample, and can be fed the rest. */
  public RecordScanner scanner(Syntax syntax) {
    RecordScanner scanner = new RecordScanner(syntax, leadingNuls);
    scanner.feed(new ByteArrayInputStream(bytes), isWhole);
    return scanner;
  }

  /** A scanner at the first record, for which the sample grows if it has to. */
  Optional<RecordScanner> firstRecord(Syntax syntax) throws IOException {
    RecordScanner scanner = scanner(syntax);
    if (scanner.next()) {
      return Optional.of(scanner);
    }
    if (isWhole || !isFull()) {
      return Optional.empty();
    }
    if (buffer.size() >= MAX_BYTES) {
      throw new IOException("it has no record in its first " + (MAX_BYTES >> 20) + " MB");
    }
    wantedBytes = Math.min(MAX_BYTES, 4 * wantedBytes);
    fill();
    return firstRecord(syntax);
  }

  /** Something of each of the first records. */
  <T> List<T> map(Syntax syntax, Function<RecordScanner, T> part) throws IOException {
    List<T> parts = new ArrayList<>();
    RecordScanner scanner = scanner(syntax);
    while (parts.size() < MAX_RECORDS && scanner.next()) {
      parts.add(part.apply(scanner));
    }
    return parts;
  }

  /** The syntax in which each line is a record. */
  Syntax asLines(Datatype rules) throws IOException {
    return new Syntax(
        Syntax.Shape.TEXT,
        encoding(rules.get(Rule.ENCODING).orElse(UTF_8)).name(),
        lineFeeds == 0 && returns > 1 ? '\r' : '\n',
        rules.get(Rule.ZONE).orElse(ZoneOffset.UTC).getId(),
        null,
        null,
        null);
  }

  /** The first characters that are not blank. */
  String opening(Syntax syntax) {
    return new String(
            bytes, 0, Math.min(bytes.length, CHUNK_BYTES), Charset.forName(syntax.encoding()))
        .replace('\ufeff', ' ')
        .trim();
  }

  private void add(byte[] chunk) {
    for (byte character : chunk) {
      lineFeeds += character == '\n' ? 1 : 0;
      returns += character == '\r' ? 1 : 0;
    }
    buffer.writeBytes(chunk);
  }

  private Charset encoding(Charset given) throws IOException {
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    if (given.name().equals("UTF-16")) {
      // A record in mid-file has no byte-order mark to go by.
      return mark == 0xfeff || (mark >> 8) == 0 ? UTF_16BE : UTF_16LE;
    }
    if (given.equals(UTF_8) && (mark == 0xfeff || mark == 0xfffe)) {
      throw new IOException("it starts with the byte-order mark of UTF-16; give --encoding UTF-16");
    }
    return given;
  }
}
