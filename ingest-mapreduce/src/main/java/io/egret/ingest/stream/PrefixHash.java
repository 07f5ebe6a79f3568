package io.egret.ingest.stream;

import com.dynatrace.hash4j.hashing.Hashing;
import io.egret.ingest.source.Content;
import java.io.IOException;
import java.io.InputStream;

/** A hash of a file's first bytes, for ruling out quickly that two files are the same. */
public record PrefixHash(int length, long hash) {
  private static final int MAX_BYTES = 1 << 10;

  public static byte[] bytesOf(Content file) throws IOException {
    try (InputStream in = file.open(0)) {
      return in.readNBytes(MAX_BYTES);
    }
  }

  public static PrefixHash of(byte[] firstBytes) {
    return new PrefixHash(firstBytes.length, Hashing.xxh3_64().hashBytesToLong(firstBytes));
  }

  public boolean isPrefixOf(byte[] firstBytes) {
    return firstBytes.length >= length
        && Hashing.xxh3_64().hashBytesToLong(firstBytes, 0, length) == hash;
  }
}
