package io.egret.block.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockView;
import io.egret.block.Identities;
import io.egret.block.column.Column;
import io.egret.block.column.FixedPoint;
import io.egret.block.column.Numbers;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.TypedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the numbers of one series in one block. Strands compare by the events that they
 * stand at.
 */
final class Strand implements Comparable<Strand> {
  private final Source source;
  private final int end;
  private int at;

  /** What the strands of a block share. */
  private static final class Source {
    final Identities identities;
    final Column column;
    final @Nullable FixedPoint fixedPoint;

    /** The group of each position. */
    final int[] groups;

    final Slices bySeries;

    Source(Input input, int[] sliceGroups) throws IOException {
      BlockView block = input.block();
      identities = block.identities();
      column = input.column();
      fixedPoint = input.fixedPoint();
      groups = input.numbers().spread(sliceGroups, input.vector().size());
      ColumnDimension key =
          new ColumnDimension(block, new TypedColumn(Reserved.KEY, FieldType.VARCHAR));
      List<Codes> codes = key.column() == null ? List.of() : List.of(key.codes());
      bySeries = Slicer.slice(input.chosen(), codes).positionsIn(column, input.numberPositions());
    }
  }

  private Strand(Source source, int slice) {
    this.source = source;
    this.at = source.bySeries.start(slice);
    this.end = source.bySeries.end(slice);
  }

  /**
   * The strands of the input's numbers. A series may have several.
   *
   * @param groups the group of each of the input's slices
   */
  static List<Strand> allIn(Input input, int[] groups) throws IOException {
    Source source = new Source(input, groups);
    List<Strand> strands = new ArrayList<>(source.bySeries.count());
    for (int slice = 0; slice < source.bySeries.count(); slice++) {
      if (source.bySeries.size(slice) > 0) {
        strands.add(new Strand(source, slice));
      }
    }
    return strands;
  }

  EventId id() {
    return source.identities.id(row(at));
  }

  String key() {
    return source.identities.key(row(at));
  }

  int group() {
    return source.groups[position(at)];
  }

  Number number(FieldType type) {
    FixedPoint fixed = source.fixedPoint;
    if (fixed != null && type == FieldType.DOUBLE) {
      return FixedPoint.toDouble(fixed.units().toArray()[position(at)], fixed.scale());
    }
    Numbers numbers = source.column.values().numbers();
    return type == FieldType.DOUBLE
        ? Double.valueOf(numbers.doubles()[position(at)])
        : requireNonNull(numbers.get(position(at)));
  }

  /** Moves to the next number, and says whether there is one. */
  boolean advance() {
    return ++at < end;
  }

  /**
   * Moves on for as long as the steps add up to a single one, and says whether it moved. This is
   * the loop that sees every event.
   *
   * @param rival the strand with the next event of this series outside this one, if any
   */
  boolean glide(@Nullable Strand rival, boolean stopsAtDrops) {
    int[] positions = source.bySeries.members();
    int[] groups = source.groups;
    int group = group();
    int next = at + 1;
    while (next < end
        && groups[positions[next]] == group
        && !(stopsAtDrops && dropsAt(next))
        && (rival == null || compare(next, rival) < 0)) {
      next++;
    }
    boolean moves = next - 1 > at;
    at = next - 1;
    return moves;
  }

  @Override
  public int compareTo(Strand other) {
    return compare(at, other);
  }

  private int compare(int index, Strand other) {
    return source.identities.compare(
        row(index), other.source.identities, other.row(other.at), /* keyFirst= */ false);
  }

  private boolean dropsAt(int index) {
    return source.column.values().numbers().compare(position(index), position(index - 1)) < 0;
  }

  private int row(int index) {
    return source.column.rowAt(position(index));
  }

  private int position(int index) {
    return source.bySeries.members()[index];
  }
}
