package io.egret.engine.operator.window;

import io.egret.engine.MemoryReservation;
import io.egret.engine.QueryContext;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.Transform;
import io.egret.engine.series.StepEvaluator;
import io.egret.engine.series.WindowInput;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Computes series functions over a segment of rows without having seen the rows before it, as a
 * region server must.
 *
 * <p>Its calls need only the previous value, and a row without a value gives NULL whatever came
 * before. So only each partition's first row with a value, for each call, cannot be computed here.
 * Those rows are held back for {@link Window#stitch} to complete. For example, {@code delta} over
 * 5, 7 and 10 returns 2 and 3. It holds back the row of 5, along with the last value 10, which the
 * next segment needs.
 */
public final class PartialWindow implements Transform {
  private final WindowSpec spec;
  private final List<Type> outputTypes;
  private final QueryContext context;
  private final MemoryReservation memory;
  private final List<Batch> heldRows = new ArrayList<>();

  /** For each call and partition: one more than the number of its held-back row, or zero. */
  private final int[][] firstRows;

  /** For each call, how many partitions have had a value. */
  private final int[] startedCounts;

  private WindowState state;
  private int heldCount;

  public PartialWindow(WindowSpec spec, List<Type> inputTypes, QueryContext context) {
    if (!spec.looksBack()) {
      throw new IllegalArgumentException(
          "Only calls that need just the previous value can be split");
    }
    this.spec = spec;
    this.outputTypes =
        boundaryTypes(inputTypes, spec).subList(0, inputTypes.size() + spec.calls().size());
    this.context = context;
    this.memory = context.reserve("the first row of each series");
    this.firstRows = new int[spec.calls().size()][1];
    this.startedCounts = new int[spec.calls().size()];
    this.state = new WindowState(spec, context);
  }

  /** The columns of {@link #takeBoundaries}. Those of the input come first. */
  public static List<Type> boundaryTypes(List<Type> inputTypes, WindowSpec spec) {
    return BoundaryLayout.types(inputTypes, spec);
  }

  @Override
  public Operator apply(Batch batch) {
    List<WindowInput> inputs = state.inputs(batch);
    Batch output = state.evaluate(batch, inputs);
    int[][] firsts = new int[inputs.size()][];
    Arrays.setAll(firsts, call -> findFirsts(call, inputs.get(call)));
    if (Arrays.stream(firsts).allMatch(rows -> rows.length == 0)) {
      return Operator.of(output);
    }
    boolean[] isHeld = new boolean[batch.size()];
    Arrays.stream(firsts).flatMapToInt(Arrays::stream).forEach(row -> isHeld[row] = true);
    int[] held = Rows.where(isHeld, true);
    int[] numbers = Rows.invert(held, batch.size());
    for (int call = 0; call < firsts.length; call++) {
      for (int row : firsts[call]) {
        firstRows[call][inputs.get(call).partitions()[row]] = heldCount + numbers[row] + 1;
      }
    }
    Batch kept = output.take(held).materialize();
    memory.resize(memory.bytes() + kept.retainedBytes());
    heldRows.add(kept);
    heldCount += held.length;
    return Operator.of(output.take(Rows.where(isHeld, false)));
  }

  /** What it holds for the current segment. A caller that is short of memory ends the segment. */
  public long retainedBytes() {
    return memory.bytes() + state.retainedBytes();
  }

  /** Ends the segment: returns its held-back rows, of which there may be none, and forgets all. */
  public Batch takeBoundaries() {
    List<Vector> columns = new ArrayList<>(List.of(Batch.concat(outputTypes, heldRows).columns()));
    for (int call = 0; call < firstRows.length; call++) {
      int[] firsts = firstRows[call];
      int[] partitions =
          IntStream.range(0, firsts.length).filter(partition -> firsts[partition] > 0).toArray();
      int[] sources =
          Rows.invert(
              Arrays.stream(partitions).map(partition -> firsts[partition] - 1).toArray(),
              heldCount);
      StepEvaluator steps = (StepEvaluator) state.evaluator(call);
      columns.add(steps.lastValues(partitions).takeOrNull(sources));
      columns.add(steps.lastTimes(partitions).takeOrNull(sources));
    }
    Batch boundaries = Batch.of(heldCount, columns);
    close();
    return boundaries;
  }

  @Override
  public void close() {
    heldRows.clear();
    heldCount = 0;
    Arrays.fill(startedCounts, 0);
    Arrays.setAll(firstRows, call -> new int[1]);
    memory.close();
    state.close();
    state = new WindowState(spec, context);
  }

  /**
   * The rows with their partition's first value. Each partition is marked, to be numbered later.
   */
  private int[] findFirsts(int call, WindowInput input) {
    int[] firsts = firstRows[call];
    if (firsts.length < input.partitionCount()) {
      int larger = Math.max(input.partitionCount(), 2 * firsts.length);
      memory.resize(memory.bytes() + (long) Integer.BYTES * (larger - firsts.length));
      firsts = Arrays.copyOf(firsts, larger);
      firstRows[call] = firsts;
    }
    int[] partitions = input.partitions();
    boolean[] missing = input.missing();
    IntStream.Builder found = IntStream.builder();
    for (int row = 0;
        row < partitions.length && startedCounts[call] < input.partitionCount();
        row++) {
      if (firsts[partitions[row]] == 0 && (missing == null || !missing[row])) {
        firsts[partitions[row]] = -1;
        startedCounts[call]++;
        found.add(row);
      }
    }
    return found.build().toArray();
  }
}
