package io.egret.ingest.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.BitSet;
import java.util.Map;
import java.util.Optional;

/** Tells binary files from text by their first bytes. */
final class BinaryFiles {
  private static final int SEEN_BYTES = 16 << 10;

  /**
   * A tenth of random bytes are control characters. Text may have many too, as delimiters, but few
   * distinct ones.
   */
  private static final int ONE_CONTROL_IN = 25;

  private static final int DISTINCT_CONTROLS = 5;
  private static final String OF_TEXT = "\0\007\b\t\n\013\f\r\033";
  private static final int TAR_MAGIC_OFFSET = 257;
  private static final Map<String, String> MAGIC =
      Map.ofEntries(
          Map.entry("\211PNG", "a PNG image"),
          Map.entry("\377\330\377", "a JPEG image"),
          Map.entry("GIF89a", "a GIF image"),
          Map.entry("%PDF-", "a PDF document"),
          Map.entry("\177ELF", "a program"),
          Map.entry("SQLite format 3\0", "an SQLite database"),
          Map.entry("PAR1\025", "a Parquet file (load it by its path, unpacked)"),
          Map.entry("Obj\001", "an Avro file"),
          Map.entry("LPKSHHRH", "a binary journal (export it with journalctl -o json)"),
          Map.entry("ElfFile\0", "a Windows event log"),
          Map.entry("\320\317\021\340", "an Office document (save it as CSV)"),
          Map.entry("\004\"M\030", "an lz4 file (unpack it first)"),
          Map.entry("7z\274\257", "a 7z archive (unpack it first)"));

  private BinaryFiles() {}

  /** What the file is, with an article; empty for text. */
  static Optional<String> kindOf(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, SEEN_BYTES), ISO_8859_1);
    if (start.startsWith("ustar", TAR_MAGIC_OFFSET) && start.charAt(TAR_MAGIC_OFFSET - 1) == 0) {
      return Optional.of("a tar archive (unpack it first)");
    }
    BitSet distinct = new BitSet();
    int controls = 0;
    int nuls = 0;
    for (int at = 0; at < start.length(); at++) {
      char character = start.charAt(at);
      nuls += character == 0 ? 1 : 0;
      if (character < ' ' && OF_TEXT.indexOf(character) < 0) {
        distinct.set(character);
        controls++;
      }
    }
    boolean isBinary =
        distinct.cardinality() >= DISTINCT_CONTROLS
            && ONE_CONTROL_IN * controls > start.length() - nuls;
    return MAGIC.entrySet().stream()
        .filter(magic -> start.startsWith(magic.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(() -> Optional.of("a binary file").filter(any -> isBinary));
  }
}
