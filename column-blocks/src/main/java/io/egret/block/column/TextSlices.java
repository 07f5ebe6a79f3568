package io.egret.block.column;

/** Texts that lie anywhere in one array, which has {@link ShortBytes#SLACK} after the last. */
final class TextSlices {
  final byte[] bytes;
  final int[] starts;
  final int[] ends;
  int size;

  TextSlices(byte[] bytes, int capacity) {
    this.bytes = bytes;
    this.starts = new int[capacity];
    this.ends = new int[capacity];
  }

  static TextSlices of(Texts texts) {
    TextSlices slices = new TextSlices(texts.bytes(), texts.size());
    for (int i = 0; i < texts.size(); i++) {
      slices.add(texts.start(i), texts.end(i));
    }
    return slices;
  }

  void add(int start, int end) {
    starts[size] = start;
    ends[size++] = end;
  }

  Texts toTexts() {
    int byteCount = size;
    for (int i = 0; i < size; i++) {
      byteCount += ends[i] - starts[i];
    }
    TextsBuilder texts = new TextsBuilder(size, byteCount);
    for (int i = 0; i < size; i++) {
      texts.add(bytes, starts[i], ends[i]);
    }
    return texts.build();
  }
}
