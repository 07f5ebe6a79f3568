package io.egret.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.TimeRange;
import io.egret.query.Condition;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExtentTest {
  @Test
  void andNarrowsAndOrWidens() {
    Extent extent =
        of(
            or(
                and(during(0, 10), in("_key", "a", "b"), in("_host", "b", "c")),
                and(during(20, 30), in("_key", "z"))));

    assertThat(extent.times()).isEqualTo(new TimeRange(0, 30));
    assertThat(extent.keys()).containsExactly("b", "z");
  }

  @Test
  void whatRowKeysCannotServeBoundsNothing() {
    Extent all = of(Condition.TRUE);

    assertThat(of(in("other", "a"))).isEqualTo(all);
    assertThat(of(new Condition.Not(in("_key", "a")))).isEqualTo(all);
    assertThat(of(or(during(0, 10), in("_key", "a")))).isEqualTo(all);
  }

  @Test
  void aContradictionIsEmptyAndWidensNoAlternative() {
    Condition never = and(in("_key", "a"), in("_key", "b"));

    assertThat(of(never).isEmpty()).isTrue();
    assertThat(of(or(never, during(5, 6))).times()).isEqualTo(new TimeRange(5, 6));
  }

  private static Extent of(Condition condition) {
    return Extent.of(condition, "_host");
  }

  private static Condition and(Condition... parts) {
    return new Condition.And(List.of(parts));
  }

  private static Condition or(Condition... parts) {
    return new Condition.Or(List.of(parts));
  }

  private static Condition during(long start, long end) {
    return new Condition.During(new TimeRange(start, end));
  }

  private static Condition in(String column, String... values) {
    return new Condition.TextIn(column, Set.of(values));
  }
}
