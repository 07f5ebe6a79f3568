package io.egret.engine.operator.fill;

import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a constant in the gaps. */
record ConstantFiller(Type type, @Nullable Object constant) implements Filler {
  @Override
  public Vector fill(FillRows output, Vector values) {
    if (constant == null) {
      return values.takeOrNull(output.rows());
    }
    FlatVector all = Vectors.concat(type, List.of(values, Vectors.constant(type, constant, 1)));
    int[] sources = new int[output.size()];
    for (int outputRow = 0; outputRow < sources.length; outputRow++) {
      int row = output.rows()[outputRow];
      sources[outputRow] = row < 0 || all.isNull(row) ? values.size() : row;
    }
    return all.take(sources);
  }
}
