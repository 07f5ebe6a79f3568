package io.egret.block.encoding;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import io.egret.block.BlockLimits;
import io.egret.block.CorruptBlockException;
import io.egret.block.Intact;
import org.jspecify.annotations.Nullable;

/** Bytes that are stored as a zstd frame where that pays, and else as they are. */
public final class Compression {
  /** With like values side by side, the next levels gain nothing and are slower. */
  private static final int LEVEL = 1;

  /** Below this a frame's own header eats the gain. */
  private static final int MIN_BYTES = 64;

  private Compression() {}

  /** Writes the length, then a frame, or a zero and the bytes. */
  public static void write(ByteSink out, byte[] bytes) {
    out.writeUnsigned(bytes.length);
    if (!writeFrame(out, bytes, bytes.length)) {
      out.writeRaw(bytes, 0, bytes.length);
    }
  }

  public static byte[] read(ByteSource in) throws CorruptBlockException {
    int length = in.readCount(0, BlockLimits.MAX_PART_BYTES);
    byte[] bytes = readFrame(in, length);
    return bytes != null ? bytes : in.readRaw(length);
  }

  /**
   * Writes a frame with its length if that saves an eighth of {@code otherwise}, the bytes that the
   * caller needs without one. If not, writes a zero and returns false.
   */
  static boolean writeFrame(ByteSink out, byte[] bytes, int otherwise) {
    if (otherwise >= MIN_BYTES) {
      byte[] frame = new byte[(int) Zstd.compressBound(bytes.length)];
      int length =
          (int) Zstd.compressByteArray(frame, 0, frame.length, bytes, 0, bytes.length, LEVEL);
      if (length <= otherwise - otherwise / 8) {
        out.writeUnsigned(length);
        out.writeRaw(frame, 0, length);
        return true;
      }
    }
    out.writeUnsigned(0);
    return false;
  }

  /** Returns null where {@link #writeFrame} returned false. */
  static byte @Nullable [] readFrame(ByteSource in, int length) throws CorruptBlockException {
    int frameLength = in.readCount(0, in.remaining());
    if (frameLength == 0) {
      return null;
    }
    in.budget().spend(length);
    byte[] bytes = new byte[length];
    try {
      long found =
          Zstd.decompressByteArray(bytes, 0, length, in.array(), in.skip(frameLength), frameLength);
      Intact.check(found == length, "compressed bytes have the wrong length");
      return bytes;
    } catch (ZstdException e) {
      throw new CorruptBlockException("compressed bytes do not unpack", e);
    }
  }
}
