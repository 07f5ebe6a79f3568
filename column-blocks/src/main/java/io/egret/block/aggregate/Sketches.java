package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.Intact;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.datasketches.memory.Memory;

/**
 * Frames a sketch's bytes with a checksum. DataSketches sizes arrays by what it reads, so damage
 * must be caught before it sees them.
 */
final class Sketches {
  private Sketches() {}

  static void write(ByteSink out, byte[] sketch) {
    out.writeBytes(sketch);
    out.writeFixed(checksum(sketch), Integer.BYTES);
  }

  static void read(ByteSource in, Consumer<Memory> merge) throws CorruptBlockException {
    byte[] sketch = in.readBytes();
    Intact.check(in.readFixed(Integer.BYTES) == checksum(sketch), "a sketch fails its checksum");
    try {
      merge.accept(Memory.wrap(sketch));
    } catch (RuntimeException e) {
      throw new CorruptBlockException("a sketch cannot be read", e);
    }
  }

  private static long checksum(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }
}
