package io.egret.block.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.egret.block.Damage;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SketchesTest {
  private static final int COUNT = 100_000;

  @Test
  void aDistinctCountIsCloseAndTheSameHoweverItIsDivided() throws IOException {
    for (int count : new int[] {0, 1, 300, 1_500, 3_000, COUNT}) {
      ApproxDistinct whole = distinct(0, count);
      ApproxDistinct merged = distinct(count / 3, count);
      merged.merge(new ByteSource(bytesOf(distinct(0, count / 2))));
      assertThat(merged.result()).isEqualTo(whole.result()).isCloseTo(count, within(count / 40L));
    }
  }

  @Test
  void aPercentileOfFewNumbersIsExact() {
    assertThat(percentile(0.07, 0, 100).result()).isEqualTo(7);
    assertThat(percentile(0, 0, 1_024).result()).isEqualTo(1);
    assertThat(percentile(1, 0, 1_024).result()).isEqualTo(1_024);
    assertThat(percentile(0.5, 0, 0).result()).isNull();
  }

  @Test
  void aPercentileOfManyIsCloseInRank() throws IOException {
    Percentile merged = percentile(0.99, 0, 10);
    merged.merge(new ByteSource(bytesOf(percentile(0.99, COUNT / 2, COUNT))));
    merged.merge(new ByteSource(bytesOf(percentile(0.99, 10, COUNT / 2))));
    assertThat(merged.result()).isCloseTo(0.99 * COUNT, within(0.01 * COUNT));
  }

  @Test
  void theEndsAreTheLeastAndTheGreatest() {
    assertThat(percentile(0, 0, COUNT).result()).isEqualTo(1);
    assertThat(percentile(1, 0, COUNT).result()).isEqualTo(COUNT);
  }

  @Test
  void estimatesCoverTheStateAndStayBounded() {
    for (Accumulator full : List.of(distinct(0, COUNT), percentile(0.5, 0, COUNT))) {
      assertThat(full.estimatedBytes()).isBetween((long) bytesOf(full).length, 40_000L);
    }
    assertThat(distinct(0, 3).estimatedBytes()).isLessThan(500);
    assertThat(percentile(0.5, 0, 3).estimatedBytes()).isLessThan(500);
  }

  @Test
  void damageIsAnIoException() {
    byte[] sound = bytesOf(distinct(0, COUNT));
    assertThat(
            Damage.countRefusals(
                sound, 200, 1, bytes -> new ApproxDistinct().merge(new ByteSource(bytes))))
        .isEqualTo(200);
  }

  @Test
  void soIsWhatHasAChecksumButIsNoSketch() {
    ByteSink out = new ByteSink();
    Sketches.write(out, new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9});
    assertThatThrownBy(() -> new ApproxDistinct().merge(new ByteSource(out.toBytes())))
        .isInstanceOf(IOException.class);
  }

  private static ApproxDistinct distinct(int from, int to) {
    ApproxDistinct sketch = new ApproxDistinct();
    IntStream.range(from, to).forEach(value -> sketch.offer("user" + value));
    return sketch;
  }

  private static Percentile percentile(double fraction, int after, int upTo) {
    Percentile sketch = new Percentile(fraction);
    IntStream.rangeClosed(after + 1, upTo).forEach(sketch::offer);
    return sketch;
  }

  private static byte[] bytesOf(Accumulator accumulator) {
    ByteSink out = new ByteSink();
    accumulator.write(out);
    return out.toBytes();
  }
}
