package io.egret.engine.operator.fill;

import io.egret.engine.QueryContext;
import io.egret.engine.operator.LatestRows;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Vector;
import java.util.List;

/**
 * Fills gaps with each group's previous value. For a group that starts with a gap, it looks before
 * the time range.
 */
final class PreviousFiller implements Filler {
  private final GapFillSpec spec;
  private final int column;
  private final ValueSpans spans;
  private final LatestRows latest;
  private int groupCount;

  PreviousFiller(GapFillSpec spec, int column, QueryContext context) {
    this.spec = spec;
    this.column = column;
    this.spans = new ValueSpans(context);
    this.latest =
        new LatestRows(List.of(spec.columns().get(column).type()), context.reserve(GapFill.STATE));
  }

  @Override
  public void observe(long[] labels, int[] groups, int groupsSoFar, Vector values) {
    if (spec.hasStart()) {
      spans.add(labels, groups, groupsSoFar, values);
    }
  }

  @Override
  public void start(Groups groups, BucketGrid grid) {
    groupCount = groups.size();
    if (spec.hasStart()) {
      long first = grid.firstLabel();
      groups
          .nearest(column, true, group -> spans.startsWithGap(group, first))
          .ifPresent(this::seed);
    }
    spans.close();
  }

  @Override
  public Vector fill(FillRows output, Vector values) {
    FlatVector flat = values.flat();
    latest.open(Batch.of(flat.size(), flat), groupCount);
    int[] groups = output.groups();
    int[] rows = output.rows();
    int[] sources = new int[rows.length];
    for (int outputRow = 0; outputRow < sources.length; outputRow++) {
      if (rows[outputRow] >= 0 && !flat.isNull(rows[outputRow])) {
        latest.set(groups[outputRow], rows[outputRow]);
      }
      sources[outputRow] = latest.get(groups[outputRow]);
    }
    Vector filled = latest.take(sources).column(0);
    latest.retain();
    return filled;
  }

  @Override
  public long bytesPerValue() {
    return latest.bytesPerRow();
  }

  @Override
  public void close() {
    spans.close();
    latest.close();
  }

  private void seed(Groups.Points earlier) {
    latest.open(Batch.of(earlier.groups().length, earlier.values()), groupCount);
    for (int row = 0; row < earlier.groups().length; row++) {
      latest.set(earlier.groups()[row], row);
    }
    latest.retain();
  }
}
