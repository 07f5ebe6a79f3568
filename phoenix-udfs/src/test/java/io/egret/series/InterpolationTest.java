package io.egret.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class InterpolationTest {
  @Test
  void theLineRunsThroughBothPoints() {
    assertThat(Interpolation.at(-60, -120, 10L, 60, 40L)).isEqualTo(20);
    assertThat(Interpolation.at(0, 0, 0.1, 3, 0.7)).isEqualTo(0.1);
    assertThat(Interpolation.at(3, 0, 0.1, 3, 0.7)).isEqualTo(0.7);
    assertThat(Interpolation.at(3, 3, 5L, 3, 5L)).isEqualTo(5);
    assertThat(Interpolation.at(1, 0, -1e308, 2, 1e308)).isZero();
  }

  @Test
  void nothingIsExtrapolated() {
    assertThatThrownBy(() -> Interpolation.at(4, 0, 1L, 3, 2L))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
