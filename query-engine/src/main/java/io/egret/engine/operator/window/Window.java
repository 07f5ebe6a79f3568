package io.egret.engine.operator.window;

import io.egret.engine.QueryContext;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.Transform;
import io.egret.engine.series.WindowInput;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Computes series functions, and appends a result column for each call. The rows of a partition
 * must come in order, but partitions may interleave. It buffers no rows, only a state for each
 * partition.
 */
public final class Window implements Transform {
  private final WindowSpec spec;
  private final WindowState state;

  public Window(WindowSpec spec, QueryContext context) {
    this.spec = spec;
    this.state = new WindowState(spec, context);
  }

  /** Takes in rows that come before the input, such as the last ones before a time range. */
  public void seed(Batch rows) {
    List<WindowInput> inputs = state.inputs(rows);
    for (int call = 0; call < inputs.size(); call++) {
      state.evaluator(call).skip(inputs.get(call));
    }
  }

  @Override
  public Operator apply(Batch batch) {
    return Operator.of(state.evaluate(batch, state.inputs(batch)));
  }

  /**
   * Returns the rows that a {@link PartialWindow} held back, with their results, and goes on as if
   * it had seen all the rows of that segment. Segments must come in order, and one at a time.
   */
  public Batch stitch(Batch boundaries) {
    BoundaryLayout layout = BoundaryLayout.ofWidth(boundaries.width(), spec);
    List<WindowInput> inputs = state.inputs(boundaries);
    List<Vector> results = new ArrayList<>();
    for (int call = 0; call < inputs.size(); call++) {
      results.add(stitch(call, inputs.get(call), layout));
    }
    return boundaries
        .select(IntStream.range(0, layout.inputWidth()).boxed().toList())
        .append(Batch.of(boundaries.size(), results));
  }

  @Override
  public void close() {
    state.close();
  }

  private Vector stitch(int call, WindowInput input, BoundaryLayout layout) {
    Vector known = input.rows().column(layout.result(call));
    Vector lastValues = input.rows().column(layout.lastValue(call));
    int[] open = IntStream.range(0, input.size()).filter(row -> !lastValues.isNull(row)).toArray();
    WindowInput firsts = input.take(open);
    FlatVector found = state.evaluator(call).evaluate(firsts);
    state
        .evaluator(call)
        .skip(
            new WindowInput(
                firsts.rows(),
                layout.lastTime(call),
                List.of(layout.lastValue(call)),
                firsts.partitions(),
                firsts.partitionCount()));
    if (open.length == input.size()) {
      return found;
    }
    int[] sources = Rows.range(0, input.size());
    for (int i = 0; i < open.length; i++) {
      sources[open[i]] = input.size() + i;
    }
    return Vectors.concat(known.type(), List.of(known, found)).take(sources);
  }
}
