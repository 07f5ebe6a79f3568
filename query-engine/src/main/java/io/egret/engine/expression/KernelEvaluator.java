package io.egret.engine.expression;

import io.egret.engine.function.kernel.ScalarFunction.Kernel;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the arguments of a kernel, and hands them to it as flat vectors. */
final class KernelEvaluator implements Evaluator {
  /** A batch's bounds or its dictionary come between full batches, and must not evict theirs. */
  private static final int MIN_KEPT_ROWS = 256;

  private final List<Evaluator> arguments;
  private final Kernel kernel;
  private final boolean deterministic;

  /** Each argument's latest constant and its expansion, since most batches are of one size. */
  private final @Nullable FlatVector[] constants;

  private final FlatVector[] expansions;

  KernelEvaluator(List<Evaluator> arguments, Kernel kernel, boolean deterministic) {
    this.arguments = arguments;
    this.kernel = kernel;
    this.deterministic = deterministic;
    this.constants = new FlatVector[arguments.size()];
    this.expansions = new FlatVector[arguments.size()];
  }

  static Evaluator pure(List<Evaluator> arguments, Kernel kernel) {
    return new KernelEvaluator(arguments, kernel, true);
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector[] values = new Vector[arguments.size()];
    int varying = 0;
    int varyingCount = 0;
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments.get(i).evaluate(batch);
      if (!isConstant(values[i])) {
        varying = i;
        varyingCount++;
      }
    }
    if (deterministic && values.length > 0 && varyingCount <= 1) {
      int position = varying;
      Vector result =
          SingleColumnEvaluator.onBase(
              values[position],
              base -> {
                Vector[] others = values.clone();
                others[position] = base;
                return apply(others, base.size());
              });
      if (result != null) {
        return result;
      }
    }
    return apply(values, batch.size());
  }

  private Vector apply(Vector[] values, int size) {
    FlatVector[] flat = new FlatVector[values.length];
    for (int i = 0; i < flat.length; i++) {
      flat[i] =
          isConstant(values[i])
              ? expand(i, ((RunVector) values[i]).base(), size)
              : values[i].flat();
    }
    return kernel.apply(flat, size);
  }

  private FlatVector expand(int position, FlatVector constant, int size) {
    if (size < MIN_KEPT_ROWS) {
      return Vectors.repeat(constant, size);
    }
    if (!constant.equals(constants[position]) || expansions[position].size() != size) {
      constants[position] = constant;
      expansions[position] = Vectors.repeat(constant, size);
    }
    return expansions[position];
  }

  private static boolean isConstant(Vector vector) {
    return vector instanceof RunVector runs && runs.isConstant();
  }
}
