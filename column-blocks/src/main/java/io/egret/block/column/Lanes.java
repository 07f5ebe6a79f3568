package io.egret.block.column;

import io.egret.block.BlockLimits;
import io.egret.block.CorruptBlockException;
import io.egret.block.Intact;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.Compression;
import java.util.Arrays;

/**
 * Stores texts with like words together. Each text is cut after a separator; its first word goes to
 * the first lane, its second to the second, and the rest to the last. Each lane is compressed by
 * itself, so the times, addresses and sizes in log lines no longer blur each other's statistics.
 *
 * @param count one to keep the texts whole
 */
record Lanes(int count, byte separator) {
  private static final Lanes WHOLE = new Lanes(1, Texts.END);

  /** What parts the values of a record. */
  private static final byte[] SEPARATORS = {' ', ',', '\t', ';', '|'};

  /** With less text, the frames of the lanes cost what they save. */
  private static final int MIN_BYTES = 16 << 10;

  private static final int MIN_SAMPLE = 128;
  private static final int TEXTS_PER_SAMPLE = 16;

  /** Tries each separator that nearly all texts have on a sample, and takes the best. */
  static Lanes choose(Texts texts) {
    int sample = Math.max(MIN_SAMPLE, texts.size() / TEXTS_PER_SAMPLE);
    if (texts.size() < 2 * sample || texts.bytes().length < MIN_BYTES) {
      return WHOLE;
    }
    Lanes best = WHOLE;
    int bestSize = -1;
    for (byte separator : SEPARATORS) {
      int count = Math.min(usualCount(texts, separator) + 1, BlockLimits.MAX_LANES);
      if (count > 1) {
        bestSize = bestSize < 0 ? WHOLE.sizeOf(texts, sample) : bestSize;
        Lanes lanes = new Lanes(count, separator);
        int size = lanes.sizeOf(texts, sample);
        if (size < bestSize) {
          best = lanes;
          bestSize = size;
        }
      }
    }
    return best;
  }

  /** Writes the first {@code size} texts. */
  void write(ByteSink out, Texts texts, int size) {
    out.writeUnsigned(count);
    if (count == 1) {
      Compression.write(out, Arrays.copyOf(texts.bytes(), texts.start(size)));
      return;
    }
    out.writeByte(separator);
    ByteSink[] lanes = new ByteSink[count];
    for (int lane = 0; lane < count; lane++) {
      lanes[lane] = new ByteSink(texts.start(size) / count);
    }
    for (int i = 0; i < size; i++) {
      deal(texts.bytes(), texts.start(i), lanes);
    }
    for (ByteSink lane : lanes) {
      Compression.write(out, lane.toBytes());
    }
  }

  static Texts read(ByteSource in, int size) throws CorruptBlockException {
    int count = in.readCount(1, BlockLimits.MAX_LANES);
    Lanes layout = count == 1 ? WHOLE : new Lanes(count, (byte) in.readByte());
    byte[][] lanes = new byte[count][];
    int length = 0;
    for (int lane = 0; lane < count; lane++) {
      lanes[lane] = Compression.read(in);
      length += lanes[lane].length;
    }
    byte[] bytes = new byte[length];
    int[] taken = new int[count];
    int[] starts = new int[size + 1];
    for (int i = 0; i < size; i++) {
      starts[i + 1] = layout.gather(lanes, taken, bytes, starts[i]);
    }
    Intact.check(starts[size] == length, "there are too many texts");
    return new Texts(bytes, starts);
  }

  /** How many separators seven in eight of the first texts have at least. */
  private static int usualCount(Texts texts, byte separator) {
    int[] counts = new int[MIN_SAMPLE / 4];
    for (int i = 0; i < counts.length; i++) {
      for (int at = texts.start(i); at < texts.end(i); at++) {
        counts[i] += texts.bytes()[at] == separator ? 1 : 0;
      }
    }
    Arrays.sort(counts);
    return counts[counts.length / 8];
  }

  private int sizeOf(Texts texts, int sample) {
    ByteSink out = new ByteSink();
    write(out, texts, sample);
    return out.size();
  }

  private void deal(byte[] bytes, int start, ByteSink[] lanes) {
    int from = start;
    for (int lane = 0; ; lane++) {
      int end = wordEnd(bytes, from, lane);
      lanes[lane].writeRaw(bytes, from, end + 1 - from);
      if (bytes[end] == Texts.END) {
        return;
      }
      from = end + 1;
    }
  }

  /** Puts the next text together, and returns where the one after it starts. */
  private int gather(byte[][] lanes, int[] taken, byte[] bytes, int start)
      throws CorruptBlockException {
    int to = start;
    for (int lane = 0; ; lane++) {
      int end = wordEnd(lanes[lane], taken[lane], lane);
      Intact.check(end < lanes[lane].length, "there are too few texts");
      int length = end + 1 - taken[lane];
      System.arraycopy(lanes[lane], taken[lane], bytes, to, length);
      taken[lane] += length;
      to += length;
      if (lanes[lane][end] == Texts.END) {
        return to;
      }
    }
  }

  private int wordEnd(byte[] bytes, int from, int lane) {
    byte stop = lane < count - 1 ? separator : Texts.END;
    for (int at = from; at < bytes.length; at++) {
      if (bytes[at] == stop || bytes[at] == Texts.END) {
        return at;
      }
    }
    return bytes.length;
  }
}
