package io.egret.block.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockView;
import io.egret.block.Identities;
import io.egret.block.column.Column;
import io.egret.block.column.Numbers;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cursor over the numbers of one series in one block, in event order. */
final class Strand {
  private final Source source;
  private final int end;
  private int at;

  /** What the strands of a block share. The positions are sorted by series. */
  private static final class Source {
    final Identities identities;
    final Column column;
    final Numbers numbers;
    final GroupKey[] groupAt;
    final Slices bySeries;

    Source(BlockView block, Input input, GroupKey[] sliceKeys) throws IOException {
      identities = block.identities();
      column = input.column();
      numbers = input.vector().numbers();
      groupAt = new GroupKey[input.vector().size()];
      Slices chosen = input.numbers();
      BitSet rows = new BitSet();
      for (int slice = 0; slice < chosen.count(); slice++) {
        for (int i = chosen.start(slice); i < chosen.end(slice); i++) {
          groupAt[chosen.members()[i]] = sliceKeys[slice];
          rows.set(column.rowAt(chosen.members()[i]));
        }
      }
      int[] ascending = rows.stream().toArray();
      bySeries =
          Slices.byCode(ascending, Codes.of(block.column(Reserved.KEY), ascending))
              .positionsIn(column, numbers.all());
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
   * @param sliceKeys the group of each of the input's slices
   */
  static List<Strand> allIn(BlockView block, Input input, GroupKey[] sliceKeys) throws IOException {
    Source source = new Source(block, input, sliceKeys);
    return IntStream.range(0, source.bySeries.count())
        .mapToObj(slice -> new Strand(source, slice))
        .filter(strand -> strand.at < strand.end)
        .toList();
  }

  EventId id() {
    return idAt(at);
  }

  GroupKey group() {
    return source.groupAt[position(at)];
  }

  Number number(FieldType type) {
    return type == FieldType.DOUBLE
        ? Double.valueOf(source.numbers.doubles()[position(at)])
        : requireNonNull(source.numbers.get(position(at)));
  }

  /** Moves to the next number, and says whether there is one. */
  boolean advance() {
    return ++at < end;
  }

  /**
   * Moves on for as long as the steps add up to a single one, and says whether it moved. This is
   * the loop that sees every event.
   *
   * @param limit the next event of this series in another strand, if any
   */
  boolean glide(@Nullable EventId limit, boolean stopsAtDrops) {
    int start = at;
    GroupKey group = group();
    while (at + 1 < end
        && group.equals(source.groupAt[position(at + 1)])
        && (!stopsAtDrops || source.numbers.compare(position(at + 1), position(at)) >= 0)
        && (limit == null || idAt(at + 1).compareTo(limit) < 0)) {
      at++;
    }
    return at > start;
  }

  private EventId idAt(int index) {
    return source.identities.id(source.column.rowAt(position(index)));
  }

  private int position(int index) {
    return source.bySeries.members()[index];
  }
}
