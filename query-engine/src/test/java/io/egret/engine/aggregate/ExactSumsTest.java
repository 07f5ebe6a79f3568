package io.egret.engine.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.engine.hash.GroupIds;
import org.junit.jupiter.api.Test;

class ExactSumsTest {
  private static final long MAX = Long.MAX_VALUE;

  @Test
  void whatLiesUnderANullIsNeitherAddedNorCounted() {
    check(new long[] {1, 500, 2}, new boolean[] {false, true, false}, "3", 2);
    check(new long[] {1, Long.MIN_VALUE, 2}, new boolean[] {false, true, false}, "3", 2);
    check(
        new long[] {MAX, MAX, MAX}, new boolean[] {false, true, false}, "18446744073709551614", 2);
    check(new long[] {7, 8}, new boolean[] {true, true}, "0", 0);
  }

  @Test
  void batchesThatFitAloneMayOverflowTogether() {
    ExactSums sums = new ExactSums();
    sums.growTo(1);
    for (int batch = 0; batch < 64; batch++) {
      sums.addAll(GroupIds.of(new int[2]), new long[] {1L << 58, 1L << 58}, null, 0);
    }
    assertThat(sums.decimal(0)).hasToString("36893488147419103232");
    assertThat(sums.count(0)).isEqualTo(128);
  }

  @Test
  void aGroupHasTheLargestScaleOfItsOwnTerms() {
    ExactSums sums = new ExactSums();
    sums.growTo(3);
    GroupIds groups = GroupIds.of(new int[] {0, 1, 2});
    sums.addAll(groups, new long[] {15, 25, 99}, new boolean[] {false, false, true}, 1);
    sums.addAll(groups, new long[] {125, 99, 99}, new boolean[] {false, true, true}, 2);
    sums.addAll(groups, new long[] {1, 1, 1}, null, 0);
    assertThat(sums.decimal(0)).hasToString("3.75");
    assertThat(sums.decimal(1)).hasToString("3.5");
    assertThat(sums.decimal(2)).hasToString("1");
  }

  /** One group, given both as a run and row by row. */
  private static void check(long[] values, boolean[] nulls, String sum, long count) {
    GroupIds[] forms = {GroupIds.single(0, values.length), GroupIds.of(new int[values.length])};
    for (GroupIds groups : forms) {
      ExactSums sums = new ExactSums();
      sums.growTo(1);
      sums.addAll(groups, values, nulls, 0);
      assertThat(sums.decimal(0)).hasToString(sum);
      assertThat(sums.count(0)).isEqualTo(count);
    }
  }
}
