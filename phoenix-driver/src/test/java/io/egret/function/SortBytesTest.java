package io.egret.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.value.Values;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortBytesTest {
  @Test
  void bytesSortAsTheStoreOrdersMixedText() {
    long seed = new Random().nextLong();
    Random random = new Random(seed);
    for (int i = 0; i < 20_000; i++) {
      String left = text(random);
      String right = text(random);
      assertThat(
              Integer.signum(
                  Arrays.compareUnsigned(SortBytes.ofMixed(left), SortBytes.ofMixed(right))))
          .as("seed %d: %s and %s", seed, left, right)
          .isEqualTo(Integer.signum(Values.compareMixed(left, right)));
    }
  }

  /** Mostly numbers that a double cannot tell apart. */
  private static String text(Random random) {
    String sign = random.nextBoolean() ? "-" : "";
    BigInteger near =
        BigInteger.TWO
            .pow(List.of(0, 53, 63, 200).get(random.nextInt(4)))
            .add(BigInteger.valueOf(random.nextInt(600)));
    return switch (random.nextInt(6)) {
      case 0 -> sign + near + ".0";
      case 1 -> sign + "0" + near;
      case 2 ->
          List.of("nan", "a", "😀", "～", "0", "-0.0", "1e300", "1e-300").get(random.nextInt(8));
      default -> sign + near;
    };
  }
}
