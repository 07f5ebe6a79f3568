package io.egret.block.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.Compression;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of texts in one array of UTF-8. Each is ended by 0xFF, which UTF-8 never uses; unlike a
 * list of lengths, that costs next to nothing once compressed.
 */
public final class Texts {
  private static final byte END = (byte) 0xFF;

  private final byte[] bytes;
  private final int[] starts;
  private final @Nullable String[] decoded;

  private Texts(byte[] bytes, int[] starts) {
    this.bytes = bytes;
    this.starts = starts;
    this.decoded = new String[starts.length - 1];
  }

  static Texts of(List<String> texts) {
    int[] starts = new int[texts.size() + 1];
    byte[][] encoded = new byte[texts.size()][];
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = texts.get(i).getBytes(UTF_8);
      starts[i + 1] = starts[i] + encoded[i].length + 1;
    }
    byte[] bytes = new byte[starts[encoded.length]];
    for (int i = 0; i < encoded.length; i++) {
      System.arraycopy(encoded[i], 0, bytes, starts[i], encoded[i].length);
      bytes[starts[i + 1] - 1] = END;
    }
    return new Texts(bytes, starts);
  }

  static Texts read(ByteSource in, int size) throws CorruptBlockException {
    byte[] bytes = Compression.read(in);
    int[] starts = new int[size + 1];
    for (int i = 0; i < size; i++) {
      starts[i + 1] = endFrom(bytes, starts[i]) + 1;
    }
    CorruptBlockException.check(starts[size] == bytes.length, "the count of texts is wrong");
    return new Texts(bytes, starts);
  }

  void write(ByteSink out) {
    Compression.write(out, bytes);
  }

  public int size() {
    return decoded.length;
  }

  public String get(int index) {
    String text = decoded[index];
    if (text == null) {
      text = new String(bytes, start(index), end(index) - start(index), UTF_8);
      decoded[index] = text;
    }
    return text;
  }

  /** The array in which a text lies from its {@link #start} up to its {@link #end}. */
  public byte[] bytes() {
    return bytes;
  }

  public int start(int index) {
    return starts[index];
  }

  public int end(int index) {
    return starts[index + 1] - 1;
  }

  /** Compares a text with other UTF-8 by code point. */
  public int compare(int index, byte[] other) {
    return Arrays.compareUnsigned(bytes, start(index), end(index), other, 0, other.length);
  }

  int compare(int left, int right) {
    return Arrays.compareUnsigned(bytes, start(left), end(left), bytes, start(right), end(right));
  }

  /** Rules out most text without decoding it. */
  boolean mayBeNumber(int index) {
    int points = 0;
    for (int at = start(index); at < end(index); at++) {
      int next = bytes[at];
      boolean fits =
          next == '.'
              ? ++points == 1
              : (next >= '0' && next <= '9') || next == '-' || next == '+' || (next | 0x20) == 'e';
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static int endFrom(byte[] bytes, int from) {
    for (int at = from; at < bytes.length; at++) {
      if (bytes[at] == END) {
        return at;
      }
    }
    return bytes.length;
  }
}
