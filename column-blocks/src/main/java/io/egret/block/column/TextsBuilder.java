package io.egret.block.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Collects {@link Texts}. */
public final class TextsBuilder {
  private byte[] bytes;
  private int[] starts;
  private int size;

  public TextsBuilder() {
    this(1, 0);
  }

  /** With room for this many texts, at least one, and this many bytes with their ends. */
  TextsBuilder(int texts, int byteCount) {
    bytes = new byte[byteCount + ShortBytes.SLACK];
    starts = new int[texts + 1];
  }

  public int size() {
    return size;
  }

  /** Adds a text's UTF-8. */
  public void add(byte[] source, int from, int to) {
    int start = starts[size];
    int end = Math.addExact(start, to - from);
    if (end >= bytes.length - ShortBytes.SLACK) {
      bytes = Arrays.copyOf(bytes, Math.max(end + 1 + ShortBytes.SLACK, 2 * bytes.length));
    }
    if (from <= source.length - ShortBytes.SLACK) {
      ShortBytes.copy(source, from, bytes, start, to - from);
    } else {
      System.arraycopy(source, from, bytes, start, to - from);
    }
    bytes[end] = Texts.END;
    if (++size == starts.length) {
      starts = Arrays.copyOf(starts, 4 * size);
    }
    starts[size] = end + 1;
  }

  /** Nothing may be added after. */
  public Texts build() {
    return new Texts(bytes, starts, size);
  }

  void add(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    add(utf8, 0, utf8.length);
  }

  void add(Texts texts, int index) {
    add(texts.bytes(), texts.start(index), texts.end(index));
  }
}
