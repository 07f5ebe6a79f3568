package io.egret.block.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.encoding.ByteSink;
import java.util.Arrays;

/** Collects {@link Texts}. */
public final class TextsBuilder {
  private final ByteSink bytes = new ByteSink(16);
  private int[] starts = new int[2];
  private int size;

  public int size() {
    return size;
  }

  /** Adds a text's UTF-8. */
  public void add(byte[] source, int from, int to) {
    bytes.writeRaw(source, from, to - from);
    bytes.writeByte(Texts.END);
    if (++size == starts.length) {
      starts = Arrays.copyOf(starts, 4 * size);
    }
    starts[size] = bytes.size();
  }

  void add(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    add(utf8, 0, utf8.length);
  }

  void add(Texts texts, int index) {
    add(texts.bytes(), texts.start(index), texts.end(index));
  }

  public Texts build() {
    return new Texts(bytes.toBytes(), Arrays.copyOf(starts, size + 1));
  }
}
