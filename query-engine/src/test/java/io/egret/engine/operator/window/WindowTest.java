package io.egret.engine.operator.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.egret.engine.ErrorCode;
import io.egret.engine.QueryContext;
import io.egret.engine.operator.Operator;
import io.egret.engine.series.WindowCall;
import io.egret.engine.series.WindowFunctions;
import io.egret.engine.testing.RandomVectors;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.BatchCodec;
import io.egret.engine.vector.DecimalVector;
import io.egret.engine.vector.DictionaryVector;
import io.egret.engine.vector.DoubleVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import io.egret.time.Micros;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WindowTest {
  private static final int TIME = 0;

  /** After the time come two keys and then these. */
  private static final List<Type> NUMBERS = List.of(Type.BIGINT, Type.DOUBLE, Type.DECIMAL);

  private final QueryContext context = QueryContext.withBudget(4 << 20);

  @AfterEach
  void memoryIsGivenBack() {
    assertThat(context.memory().used()).isZero();
  }

  @Test
  void everyFunctionKeepsToItsDefinition() {
    for (int seed = 0; seed < 15; seed++) {
      Case test = new Case(seed, false);
      List<List<Object>> rows = test.whole();
      Map<List<Object>, List<List<Object>>> histories = new HashMap<>();
      for (List<Object> row : rows) {
        List<List<Object>> history =
            histories.computeIfAbsent(
                test.spec.partitionKeys().stream().map(row::get).toList(),
                key -> new ArrayList<>());
        history.add(row);
        for (int i = 0; i < test.spec.calls().size(); i++) {
          WindowCall call = test.spec.calls().get(i);
          Object expected = NaiveWindow.valueAt(call, TIME, history);
          Object actual = row.get(test.types.size() + i);
          if (expected instanceof Double near
              && actual instanceof Double found
              && !call.function().looksBack()) {
            assertThat(found).as("seed %d, %s", seed, call).isCloseTo(near, within(1e-9));
          } else {
            assertThat(actual).as("seed %d, %s", seed, call).isEqualTo(expected);
          }
        }
      }
    }
  }

  @Test
  void seededRowsCountButDoNotShow() {
    for (int seed = 0; seed < 20; seed++) {
      Case test = new Case(seed, false);
      List<List<Object>> whole = test.whole();
      Window window = new Window(test.spec, context);
      window.seed(test.batches.get(0));
      assertThat(
              RandomVectors.rowsOf(
                  Operator.of(test.batches.subList(1, test.batches.size())).then(window)))
          .as("seed %d", seed)
          .isEqualTo(whole.subList(test.batches.get(0).size(), whole.size()));
    }
  }

  @Test
  void stitchedSegmentsGiveTheSameRows() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      Case test = new Case(seed, true);
      List<List<Object>> rows = new ArrayList<>();
      int split = test.batches.size() - 1;
      try (Window window = new Window(test.spec, context);
          PartialWindow partial = new PartialWindow(test.spec, test.types, context)) {
        for (int i = 0; i < split; i++) {
          rows.addAll(RandomVectors.rowsOf(partial.apply(test.batches.get(i))));
          while (i == split - 1 ? partial.retainedBytes() > 0 : test.random.nextInt(3) == 0) {
            Batch boundaries = BatchCodec.decode(BatchCodec.encode(partial.takeBoundaries()));
            assertThat(Arrays.stream(boundaries.columns()).map(Vector::type))
                .isEqualTo(PartialWindow.boundaryTypes(test.types, test.spec));
            rows.addAll(RandomVectors.rowsOf(Operator.of(window.stitch(boundaries))));
          }
        }
        rows.addAll(RandomVectors.rowsOf(window.apply(test.batches.get(split))));
      }
      assertThat(counts(rows)).as("seed %d", seed).isEqualTo(counts(test.whole()));
    }
  }

  @Test
  void aMovingAverageAccountsForItsWindow() {
    WindowSpec spec =
        new WindowSpec(
            List.of(), List.of(), TIME, List.of(call("moving_avg", Type.BIGINT, 1, "1d")));
    Batch batch =
        Batch.of(
            8192,
            Vectors.constant(Type.TIMESTAMP, Instant.EPOCH, 8192),
            Vectors.constant(Type.BIGINT, 1L, 8192));
    assertThatThrownBy(
            () ->
                Operator.of(Collections.nCopies(40, batch))
                    .then(new Window(spec, context))
                    .drain(unused -> {}))
        .hasMessageContaining("more memory for the state of its series functions");
  }

  @Test
  void itStopsWhenCancelled() {
    Case test = new Case(0, false);
    QueryContext cancelled =
        QueryContext.of(
            ZoneOffset.UTC,
            context.memory(),
            () -> {
              throw ErrorCode.CANCELLED.error("Stop");
            });
    assertThatThrownBy(
            () ->
                RandomVectors.rowsOf(
                    Operator.of(test.batches).then(new Window(test.spec, cancelled))))
        .hasMessage("Stop");
  }

  private static Map<List<Object>, Long> counts(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  private static WindowCall call(String name, Type type, int column, Object... constants) {
    return new WindowCall(
        WindowFunctions.find(name, List.of(type)).orElseThrow(),
        List.of(column),
        List.of(constants));
  }

  private final class Case {
    final Random random;
    final List<Type> types = new ArrayList<>(List.of(Type.TIMESTAMP));
    final List<Batch> batches = new ArrayList<>();
    final WindowSpec spec;
    private long now;

    Case(int seed, boolean onlySteps) {
      random = new Random(seed);
      RandomVectors vectors = new RandomVectors(random, 2 + random.nextInt(4));
      random
          .ints(2, 0, RandomVectors.TYPES.size())
          .forEach(i -> types.add(RandomVectors.TYPES.get(i)));
      types.addAll(NUMBERS);
      for (int i = 0; i < 6; i++) {
        int size = 1 + random.nextInt(30);
        List<Vector> columns =
            new ArrayList<>(
                List.of(
                    times(size),
                    vectors.vector(types.get(1), size),
                    vectors.vector(types.get(2), size)));
        NUMBERS.forEach(type -> columns.add(numbers(type, size)));
        batches.add(Batch.of(size, columns));
      }
      List<WindowCall> calls = new ArrayList<>();
      for (int i = random.nextInt(3); i >= 0; i--) {
        calls.addAll(calls(random.nextInt(NUMBERS.size()), onlySteps));
      }
      int keys = random.nextInt(3);
      spec =
          new WindowSpec(List.of(1, 2).subList(0, keys), types.subList(1, 1 + keys), TIME, calls);
    }

    List<List<Object>> whole() {
      return RandomVectors.rowsOf(Operator.of(batches).then(new Window(spec, context)));
    }

    private List<WindowCall> calls(int number, boolean onlySteps) {
      Type type = NUMBERS.get(number);
      int column = 3 + number;
      List<WindowCall> steps =
          List.of(
              call("delta", type, column),
              call("increase", type, column),
              call("increase", type, column, 0.3),
              call("rate", type, column, 2L));
      if (onlySteps) {
        return List.of(steps.get(random.nextInt(steps.size())));
      }
      List<WindowCall> calls = new ArrayList<>(steps);
      calls.add(call("moving_avg", type, column, 1L + random.nextInt(9)));
      calls.add(call("moving_avg", type, column, (1 + random.nextInt(30)) + "s"));
      calls.add(call("ema", type, column, 1L + random.nextInt(5)));
      calls.add(
          call(
              List.of("macd", "macd_signal", "macd_histogram").get(random.nextInt(3)),
              type,
              column,
              2L,
              4L,
              3L));
      calls.add(
          new WindowCall(
              WindowFunctions.named(WindowFunctions.ROW_NUMBER).get(0), List.of(), List.of()));
      calls.add(
          new WindowCall(
              WindowFunctions.named(WindowFunctions.WINDOW_START).get(0),
              List.of(),
              List.of(1L + random.nextInt(4))));
      return calls;
    }

    private Vector times(int size) {
      long[] times = new long[size];
      Arrays.setAll(times, row -> now += random.nextInt(3) * Micros.PER_SECOND);
      return new LongVector(Type.TIMESTAMP, times, nulls(size));
    }

    /** Each batch has a scale of its own, and doubles come with and without units. */
    private Vector numbers(Type type, int size) {
      long[] units = random.longs(size, -20, 50).toArray();
      int scale = random.nextInt(3);
      byte[] scales = new byte[size];
      for (int row = 0; row < size; row++) {
        scales[row] =
            (byte) (random.nextInt(20) == 0 ? DecimalVector.MAX_SCALE : random.nextInt(3));
      }
      DoubleVector doubles = new DoubleVector(units, scale, nulls(size));
      FlatVector flat =
          switch (type) {
            case BIGINT -> new LongVector(type, units, nulls(size));
            case DOUBLE ->
                random.nextBoolean()
                    ? doubles
                    : new DoubleVector(doubles.values(), doubles.nulls());
            default -> new DecimalVector(units, scales, null, nulls(size));
          };
      return switch (random.nextInt(6)) {
        case 0 -> new DictionaryVector(flat, random.ints(size, 0, size).toArray());
        case 1 -> new RunVector(flat.take(new int[] {0}), new int[] {size});
        default -> flat;
      };
    }

    private boolean[] nulls(int size) {
      boolean[] nulls = new boolean[size];
      random.ints(size / 3, 0, size).forEach(row -> nulls[row] = true);
      return random.nextBoolean() ? nulls : null;
    }
  }
}
