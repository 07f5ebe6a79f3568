package io.egret.block;

import io.egret.block.encoding.BlockLimits;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.part.PartName;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A header's reference to a part: its name, length and checksum. The checksum also detects an older
 * part of the same name.
 */
public record PartRef(PartName name, int length, int checksum) {
  static PartRef of(PartName name, byte[] bytes) {
    return new PartRef(name, bytes.length, checksum(bytes, bytes.length));
  }

  static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  static PartRef read(ByteSource in, PartName name) throws CorruptBlockException {
    return new PartRef(
        name, in.readCount(1, BlockLimits.MAX_PART_BYTES), (int) in.readFixed(Integer.BYTES));
  }

  void write(ByteSink out) {
    out.writeUnsigned(length);
    out.writeFixed(checksum, Integer.BYTES);
  }

  /** Returns the bytes if they are this part. */
  byte[] check(byte @Nullable [] bytes) throws CorruptBlockException {
    if (bytes == null || bytes.length != length || checksum(bytes, length) != checksum) {
      throw new CorruptBlockException(
          "the part %s:%s %s"
              .formatted(
                  name.family(),
                  name.qualifier(),
                  bytes == null ? "is missing" : "does not match its checksum"));
    }
    return bytes;
  }
}
