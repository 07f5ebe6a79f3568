package io.egret.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
  /** Neighbours, and bytes that differ in the top bit, are what a search by words confuses. */
  private static final byte[] BYTES = {0, 1, '\n', 11, '\r', 'a', 'b', 127, -128, -127, -31, -1};

  @Test
  void agreesWithALoopOverAnyRange() {
    for (long seed = 0; seed < 5_000; seed++) {
      Random random = new Random(seed);
      byte[] bytes = new byte[random.nextInt(40)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = random.nextInt(4) == 0 ? BYTES[random.nextInt(BYTES.length)] : (byte) 'x';
      }
      int to = random.nextInt(bytes.length + 1);
      int from = random.nextInt(to + 3);
      int one = BYTES[random.nextInt(BYTES.length)];
      int other = BYTES[random.nextInt(BYTES.length)];
      assertThat(
              List.of(
                  ByteSearch.indexOf(bytes, from, to, one),
                  ByteSearch.indexOfEither(bytes, from, to, one, other),
                  ByteSearch.indexOfEitherOrLineEnd(bytes, from, to, one, other),
                  ByteSearch.isAscii(bytes, from, to)))
          .as("seed %d", seed)
          .isEqualTo(
              List.of(
                  first(bytes, from, to, one),
                  first(bytes, from, to, one, other),
                  first(bytes, from, to, one, other, '\n', '\r'),
                  IntStream.range(from, to).allMatch(at -> bytes[at] >= 0)));
    }
  }

  private static int first(byte[] bytes, int from, int to, int... wanted) {
    return IntStream.range(from, to)
        .filter(at -> IntStream.of(wanted).anyMatch(each -> each == bytes[at]))
        .findFirst()
        .orElse(to);
  }
}
