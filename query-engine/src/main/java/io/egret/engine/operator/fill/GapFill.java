package io.egret.engine.operator.fill;

import io.egret.engine.EngineLimits;
import io.egret.engine.QueryContext;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.SortKey;
import io.egret.engine.operator.Spool;
import io.egret.engine.operator.sort.Sort;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The gap fill operator, which returns a row for every group in every bucket of a range, sorted by
 * bucket and then by keys. The input may come in any order, with at most one row for each bucket
 * and group.
 *
 * <p>The groups and the ends of the grid are known only after the last input row, so the input is
 * buffered and then sorted, on disk if need be. The added rows are generated as the output is read.
 */
public final class GapFill implements Operator {
  /** Names what is held for each group, in an error. */
  static final String STATE = "the groups of gap fill";

  // The columns of the existing rows while they wait. A number stands in for the keys.
  static final int LABEL = 0;
  static final int GROUP = 1;
  private static final int VALUES = 2;

  private final Operator input;
  private final GapFillSpec spec;
  private final OuterValues outer;
  private final QueryContext context;
  private final Groups groups;
  private final Spool spool;
  private final List<Filler> fillers = new ArrayList<>();

  /** With the columns that the linear fillers link, which come last. */
  private final List<Type> rowTypes = new ArrayList<>(List.of(Type.TIMESTAMP, Type.BIGINT));

  private long firstLabel = Long.MAX_VALUE;
  private long lastLabel = Long.MIN_VALUE;
  private boolean started;
  private Operator sorted = Operator.empty();
  private @Nullable GridCursor cursor;

  public GapFill(Operator input, GapFillSpec spec, OuterValues outer, QueryContext context) {
    this.input = input;
    this.spec = spec;
    this.outer = outer;
    this.context = context;
    this.groups = new Groups(spec.keyTypes(), outer, context);
    this.spool = new Spool(context);
    spec.columns().forEach(column -> rowTypes.add(column.type()));
    for (GapFillSpec.Column column : spec.columns()) {
      fillers.add(
          switch (column.method()) {
            case CONSTANT -> new ConstantFiller(column.type(), column.constant());
            case PREVIOUS -> new PreviousFiller(spec, fillers.size(), context);
            case LINEAR -> new LinearFiller(spec, fillers.size(), rowTypes.size(), context);
          });
      if (column.method() == FillMethod.LINEAR) {
        rowTypes.addAll(LinearFiller.LINK_TYPES);
      }
    }
  }

  @Override
  public @Nullable Batch next() {
    if (!started) {
      started = true;
      cursor = start();
    }
    FillRows output = cursor == null ? null : cursor.next(rowsPerBatch());
    if (output == null) {
      return null;
    }
    List<Vector> values = new ArrayList<>();
    for (int column = 0; column < fillers.size(); column++) {
      values.add(fillers.get(column).fill(output, output.existing().column(VALUES + column)));
    }
    return Batch.of(output.size(), new LongVector(Type.TIMESTAMP, output.labels(), null))
        .append(groups.keys(output.groups()))
        .append(Batch.of(output.size(), values));
  }

  @Override
  public void close() {
    try (input;
        spool;
        groups) {
      fillers.forEach(Filler::close);
      sorted.close();
    }
  }

  static long[] longs(Batch rows, int column) {
    return ((LongVector) rows.column(column).flat()).values();
  }

  /** Null if there are no rows to show. */
  private @Nullable GridCursor start() {
    spec.checkBounds();
    input.drain(this::add);
    outer
        .extraGroups()
        .drain(
            keys -> {
              context.checkCancelled();
              groups.add(keys);
            });
    if (groups.size() == 0 || (firstLabel > lastLabel && !(spec.hasStart() && spec.hasEnd()))) {
      return null;
    }
    BucketGrid grid = BucketGrid.around(spec, firstLabel, lastLabel);
    if (grid.times().isEmpty()) {
      return null;
    }
    grid.checkSize(groups.size(), spec.description());
    fillers.forEach(filler -> filler.start(groups, grid));
    int[] order = groups.inOrder();
    int[] ranks = Rows.invert(order, order.length);
    Operator rows = spool.read().onClose(spool::close);
    if (fillers.stream().anyMatch(LinearFiller.class::isInstance)) {
      rows =
          new Sort(
                  rows,
                  rowTypes.subList(0, VALUES + fillers.size()),
                  List.of(new SortKey(LABEL, true, true)),
                  context)
              .then(batch -> Operator.of(link(batch)));
    }
    sorted =
        new Sort(
            rows.then(batch -> Operator.of(rank(batch, ranks))),
            rowTypes,
            List.of(SortKey.ascending(LABEL), SortKey.ascending(GROUP)),
            context);
    return new GridCursor(grid, order, sorted, rowTypes, context);
  }

  private void add(Batch batch) {
    context.checkCancelled();
    boolean[] noLabel = batch.column(LABEL).flat().nulls();
    Batch rows = noLabel == null ? batch : batch.take(Rows.where(noLabel, false));
    if (rows.size() == 0) {
      return;
    }
    int firstValue = 1 + spec.keyTypes().size();
    long[] labels = longs(rows, LABEL);
    int[] ids = groups.add(columns(rows, 1, firstValue));
    long[] numbers = new long[ids.length];
    for (int row = 0; row < ids.length; row++) {
      firstLabel = Math.min(firstLabel, labels[row]);
      lastLabel = Math.max(lastLabel, labels[row]);
      numbers[row] = ids[row];
    }
    for (int column = 0; column < fillers.size(); column++) {
      fillers.get(column).observe(labels, ids, groups.size(), rows.column(firstValue + column));
    }
    spool.add(waiting(labels, numbers, columns(rows, firstValue, rows.width())));
  }

  private Batch link(Batch newestFirst) {
    Batch linked = newestFirst;
    for (int column = 0; column < fillers.size(); column++) {
      if (fillers.get(column) instanceof LinearFiller linear) {
        linked =
            linked.append(
                linear.link(
                    longs(newestFirst, LABEL),
                    longs(newestFirst, GROUP),
                    newestFirst.column(VALUES + column)));
      }
    }
    return linked;
  }

  /** Replaces each group's number by its place in the order of the keys. */
  private static Batch rank(Batch rows, int[] ranks) {
    long[] numbers = longs(rows, GROUP);
    long[] ranked = new long[numbers.length];
    for (int row = 0; row < ranked.length; row++) {
      ranked[row] = ranks[(int) numbers[row]];
    }
    return waiting(longs(rows, LABEL), ranked, columns(rows, VALUES, rows.width()));
  }

  private int rowsPerBatch() {
    long bytes = groups.bytesPerGroup() + fillers.stream().mapToLong(Filler::bytesPerValue).sum();
    return (int) Math.max(1, Math.min(EngineLimits.BATCH_ROWS, EngineLimits.BATCH_BYTES / bytes));
  }

  private static Batch waiting(long[] labels, long[] groups, Batch values) {
    return Batch.of(
            labels.length,
            new LongVector(Type.TIMESTAMP, labels, null),
            new LongVector(Type.BIGINT, groups, null))
        .append(values);
  }

  private static Batch columns(Batch rows, int from, int to) {
    return rows.select(IntStream.range(from, to).boxed().toList());
  }
}
