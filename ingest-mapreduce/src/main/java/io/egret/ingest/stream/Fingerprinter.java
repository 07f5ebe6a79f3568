package io.egret.ingest.stream;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.egret.ingest.source.Content;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.TreeMap;

/** Computes a {@link Fingerprint} in one pass, and can go on when the file has grown. */
public final class Fingerprinter {
  private static final int CHUNK_BYTES = 256 << 10;

  private final HashStream64 hash = Hashing.xxh3_64().hashStream();
  private final TreeMap<Long, Long> marks = new TreeMap<>();
  private long length;

  /** Takes in all of a file's bytes that it has not seen yet. */
  public Fingerprint readOn(Content file) throws IOException {
    try (InputStream in = file.open(length)) {
      return readOn(in, Long.MAX_VALUE);
    }
  }

  /** Takes in the next bytes of a file, until it has seen this many or the file ends. */
  Fingerprint readOn(InputStream in, long limit) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    int count;
    do {
      count = in.readNBytes(chunk, 0, (int) Math.min(CHUNK_BYTES, limit - length));
      add(chunk, count);
    } while (count == CHUNK_BYTES);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (long mark : marks.values()) {
      for (int i = 0; i < Fingerprint.MARK_BYTES; i++) {
        bytes.write((int) (mark >> (Byte.SIZE * i)));
      }
    }
    return new Fingerprint(
        length, hash.getAsLong(), Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  private void add(byte[] chunk, int count) {
    long start = length;
    long end = start + count;
    marks.keySet().removeIf(marked -> !Fingerprint.isMarked(marked, end));
    for (long mark = Fingerprint.nextMark(start, end);
        mark <= end;
        mark = Fingerprint.nextMark(mark, end)) {
      hash.putBytes(chunk, (int) (length - start), (int) (mark - length));
      length = mark;
      marks.put(mark, hash.getAsLong());
    }
  }
}
