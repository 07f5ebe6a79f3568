package io.egret.engine.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.engine.operator.Operator;
import io.egret.engine.testing.RandomVectors;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.DictionaryVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupByHashTest {
  @Test
  void numbersKeysAsAMapDoes() {
    for (int seed = 0; seed < 250; seed++) {
      Random random = new Random(seed);
      List<Type> types =
          Stream.generate(() -> RandomVectors.TYPES.get(random.nextInt(RandomVectors.TYPES.size())))
              .limit(random.nextInt(4))
              .toList();
      RandomVectors vectors = new RandomVectors(random, 1 << (1 + random.nextInt(12)));
      check(
          "seed " + seed + ", " + types,
          types,
          vectors.batches(types, 4, 1 << (1 + random.nextInt(9))));
    }
  }

  @Test
  void longsMoveBetweenAnIndexAndHashing() {
    Random random = new Random(1);
    for (long first : new long[] {0, Long.MIN_VALUE, Long.MAX_VALUE - 20_000}) {
      check(
          "from " + first,
          List.of(Type.BIGINT),
          List.of(
              longs(LongStream.range(0, 50).map(i -> first + i)),
              longs(random.longs(9_000, 0, 20_000).map(i -> first + i)),
              longs(LongStream.range(0, 2_000).map(i -> first + 19_000 + i)),
              longs(random.longs(9_000))));
    }
  }

  @Test
  void largeTablesOfTextAndOfSeveralKeys() {
    RandomVectors vectors = new RandomVectors(new Random(2), 1 << 20);
    for (List<Type> types : List.of(List.of(Type.VARBINARY), List.of(Type.VARCHAR, Type.BIGINT))) {
      List<Batch> batches =
          Stream.generate(
                  () ->
                      Batch.of(
                          5_000, types.stream().map(type -> vectors.flat(type, 5_000)).toList()))
              .limit(3)
              .toList();
      check(types.toString(), types, batches);
    }
  }

  @Test
  void pairsKeepTheirIdsAsEitherKeyGainsValuesAndAsTheyBecomeSparse() {
    check(
        "pairs",
        List.of(Type.BIGINT, Type.BIGINT),
        List.of(
            pairs(100, i -> i / 10, i -> i % 10),
            pairs(1_000, i -> i / 10, i -> i % 10),
            pairs(4_000, i -> i % 100, i -> i / 100),
            pairs(4_000, i -> i, i -> -i),
            pairs(4_000, i -> i % 120, i -> i / 100)));
  }

  @Test
  void dictionaryEntriesThatNoRowHasMakeNoGroups() {
    List<Batch> batches = new ArrayList<>();
    for (int[] codes : new int[][] {{2, 2, 2, 2}, {0, 2, 0, 2}, {1, 0, 1, 1}}) {
      Vector names = new DictionaryVector(Vectors.of(Type.VARCHAR, List.of("a", "b", "c")), codes);
      batches.add(Batch.of(4, names, Vectors.of(Type.BIGINT, List.of(1L, 1L, 2L, 2L))));
    }
    check("unused entries", List.of(Type.VARCHAR, Type.BIGINT), batches);
  }

  @Test
  void aDecimalBesideAnotherKeyKeepsTheFormOfItsFirstRow() {
    GroupByHash hash = new GroupByHash(List.of(Type.DECIMAL, Type.BIGINT));
    Vector prices =
        new DictionaryVector(
            Vectors.of(Type.DECIMAL, List.of(new BigDecimal("1.1"), new BigDecimal("1.10"))),
            new int[] {1, 0});
    Vector[] keys = {prices, Vectors.of(Type.BIGINT, List.of(7L, 7L))};
    assertThat(hash.putIfAbsent(keys, 2).toArray()).containsExactly(0, 0);
    assertThat(hash.keys(0, 1)[0].get(0)).hasToString("1.10");
  }

  @Test
  void manyKeysEachKeepTheirNull() {
    List<Type> types = Collections.nCopies(70, Type.BOOLEAN);
    check("70 keys", types, new RandomVectors(new Random(3), 2).batches(types, 3, 40));
  }

  @Test
  void decimalsAreEqualByValueAndKeepTheirFirstForm() {
    GroupByHash hash = new GroupByHash(List.of(Type.DECIMAL));
    Vector key =
        Vectors.of(
            Type.DECIMAL,
            Stream.of(
                    "1.10",
                    "1.1",
                    "1.1" + "0".repeat(30),
                    "100",
                    "100." + "0".repeat(30),
                    "0.00",
                    "0")
                .map(BigDecimal::new)
                .toList());
    assertThat(hash.putIfAbsent(new Vector[] {key}, 7).toArray())
        .containsExactly(0, 0, 0, 1, 1, 2, 2);
    assertThat(hash.keys(0, 1)[0].get(0)).hasToString("1.10");
  }

  @Test
  void keysThatAreRunsGiveRuns() {
    Vector hosts =
        new RunVector(Vectors.of(Type.VARCHAR, List.of("a", "b", "a")), new int[] {40, 60, 100});
    Vector hours = new RunVector(Vectors.of(Type.BIGINT, List.of(1L, 2L)), new int[] {80, 100});
    GroupIds ids =
        new GroupByHash(List.of(Type.VARCHAR, Type.BIGINT))
            .putIfAbsent(new Vector[] {hosts, hours}, 100);
    assertThat(ids.runEnds()).containsExactly(40, 60, 80, 100);
    assertThat(ids.runGroups()).containsExactly(0, 1, 0, 2);
    assertThat(ids.take(new int[] {0, 39, 60, 99}).toArray()).containsExactly(0, 0, 0, 2);
  }

  private static Batch pairs(int rows, LongUnaryOperator first, LongUnaryOperator second) {
    return Batch.of(
        rows,
        longs(LongStream.range(0, rows).map(first)).column(0),
        longs(LongStream.range(0, rows).map(second)).column(0));
  }

  private static Batch longs(LongStream values) {
    long[] all = values.toArray();
    return Batch.of(all.length, new LongVector(Type.BIGINT, all, null));
  }

  private static void check(String description, List<Type> types, List<Batch> batches) {
    GroupByHash hash = new GroupByHash(types);
    Map<List<Object>, Integer> expected = new LinkedHashMap<>();
    for (Batch batch : batches) {
      List<List<Object>> rows = RandomVectors.rowsOf(Operator.of(batch));
      assertThat(hash.find(batch.columns(), batch.size()))
          .as(description)
          .isEqualTo(rows.stream().mapToInt(row -> expected.getOrDefault(row, -1)).toArray());
      rows.forEach(row -> expected.putIfAbsent(row, expected.size()));
      assertThat(hash.putIfAbsent(batch.columns(), batch.size()).toArray())
          .as(description)
          .isEqualTo(rows.stream().mapToInt(expected::get).toArray());
    }
    assertThat(RandomVectors.rowsOf(Operator.of(Batch.of(hash.size(), hash.keys(0, hash.size())))))
        .as(description)
        .isEqualTo(List.copyOf(expected.keySet()));
  }
}
