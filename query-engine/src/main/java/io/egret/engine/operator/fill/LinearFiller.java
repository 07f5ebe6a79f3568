package io.egret.engine.operator.fill;

import io.egret.engine.MemoryReservation;
import io.egret.engine.QueryContext;
import io.egret.engine.series.Interpolation;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.DoubleVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Fills gaps by linear interpolation between each group's neighbouring values. A first pass, from
 * the newest row to the oldest, attaches the next known point to each input row, so that no rows
 * wait in memory for the end of a gap.
 */
final class LinearFiller implements Filler {
  /** The columns that {@link #link} gives: the next point's label and its value. */
  static final List<Type> LINK_TYPES = List.of(Type.TIMESTAMP, Type.DOUBLE);

  /** The label of a point that does not exist. */
  private static final long NONE = Long.MIN_VALUE;

  private final GapFillSpec spec;
  private final int column;
  private final int linkColumn;
  private final ValueSpans spans;
  private final MemoryReservation memory;
  private long[] previousLabels = {};
  private double[] previousValues = {};
  private long[] nextLabels = {};
  private double[] nextValues = {};

  /** The existing rows will have the columns from {@link #link} at {@code linkColumn}. */
  LinearFiller(GapFillSpec spec, int column, int linkColumn, QueryContext context) {
    this.spec = spec;
    this.column = column;
    this.linkColumn = linkColumn;
    this.spans = new ValueSpans(context);
    this.memory = context.reserve(GapFill.STATE);
  }

  @Override
  public void observe(long[] labels, int[] groups, int groupCount, Vector values) {
    spans.add(labels, groups, groupCount, values);
  }

  /** A group without values in the range needs a point on both sides, or none. */
  @Override
  public void start(Groups groups, BucketGrid grid) {
    memory.resize(2L * (Long.BYTES + Double.BYTES) * groups.size());
    previousLabels = new long[groups.size()];
    previousValues = new double[groups.size()];
    Arrays.fill(previousLabels, NONE);
    nextLabels = previousLabels.clone();
    nextValues = previousValues.clone();
    long first = grid.firstLabel();
    long last = grid.lastLabel();
    if (spec.hasStart()) {
      groups
          .nearest(
              column,
              true,
              group ->
                  spans.startsWithGap(group, first) && (spans.hasValue(group) || spec.hasEnd()))
          .ifPresent(points -> set(points, previousLabels, previousValues));
    }
    if (spec.hasEnd()) {
      groups
          .nearest(
              column,
              false,
              group ->
                  spans.endsWithGap(group, last)
                      && (spans.hasValue(group) || previousLabels[group] != NONE))
          .ifPresent(points -> set(points, nextLabels, nextValues));
    }
    spans.close();
  }

  /** Takes existing rows, newest first. After the oldest, each group's next point is its first. */
  Batch link(long[] labels, long[] groups, Vector column) {
    DoubleVector own = (DoubleVector) column.flat();
    double[] values = own.values();
    long[] linkLabels = new long[labels.length];
    double[] linkValues = new double[labels.length];
    for (int row = 0; row < labels.length; row++) {
      int group = (int) groups[row];
      linkLabels[row] = nextLabels[group];
      linkValues[row] = nextValues[group];
      if (!own.isNull(row)) {
        nextLabels[group] = labels[row];
        nextValues[group] = values[row];
      }
    }
    return Batch.of(
        labels.length,
        new LongVector(Type.TIMESTAMP, linkLabels, null),
        new DoubleVector(linkValues, null));
  }

  @Override
  public Vector fill(FillRows output, Vector existing) {
    DoubleVector own = (DoubleVector) existing.flat();
    double[] values = own.values();
    long[] linkLabels = GapFill.longs(output.existing(), linkColumn);
    double[] linkValues = ((DoubleVector) output.existing().column(linkColumn + 1).flat()).values();
    double[] filled = new double[output.size()];
    boolean[] nulls = null;
    for (int outputRow = 0; outputRow < filled.length; outputRow++) {
      int group = output.groups()[outputRow];
      int row = output.rows()[outputRow];
      if (row >= 0) {
        nextLabels[group] = linkLabels[row];
        nextValues[group] = linkValues[row];
      }
      if (row >= 0 && !own.isNull(row)) {
        filled[outputRow] = values[row];
        previousLabels[group] = output.labels()[outputRow];
        previousValues[group] = values[row];
      } else if (previousLabels[group] != NONE && nextLabels[group] != NONE) {
        // Adding zero turns a negative zero into a plain one.
        filled[outputRow] =
            Interpolation.at(
                    output.labels()[outputRow],
                    previousLabels[group],
                    previousValues[group],
                    nextLabels[group],
                    nextValues[group])
                + 0.0;
      } else {
        nulls = nulls == null ? new boolean[filled.length] : nulls;
        nulls[outputRow] = true;
      }
    }
    return new DoubleVector(filled, nulls);
  }

  @Override
  public void close() {
    spans.close();
    memory.close();
  }

  private static void set(Groups.Points points, long[] labels, double[] values) {
    for (int row = 0; row < points.groups().length; row++) {
      labels[points.groups()[row]] = points.labels()[row];
      values[points.groups()[row]] = ((DoubleVector) points.values()).values()[row];
    }
  }
}
