package io.egret.operator;

import static java.util.Objects.requireNonNull;

import io.egret.phoenix.Engine;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SortKey;
import io.egret.row.Term;
import io.egret.time.Micros;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each group a row in each bucket of a grid, by bucket and then by group. Used once.
 *
 * <p>The rows that exist pass through a sort, which spools, because the groups and the grid's ends
 * are known only after the last. The rows that are added are made as they are read.
 */
public final class GapFiller {
  /**
   * What the rows look like.
   *
   * @param keys the slots that name a group
   * @param order terms over those that sort the groups
   * @param fillings makes a group's fillings
   * @param looksAhead whether any of them needs {@link Filling#link}
   */
  public record Shape(
      Slot bucket,
      List<Slot> keys,
      List<Term> order,
      Supplier<List<Filling>> fillings,
      boolean looksAhead) {}

  private record Group(Row keys, List<Filling> fillings) {}

  private final Engine engine;
  private final Shape shape;
  private final Grid grid;
  private final PerSeries<Group> groups;
  private final LongSummaryStatistics seenLabels = new LongSummaryStatistics();

  public GapFiller(Engine engine, Shape shape, Grid grid) {
    this.engine = engine;
    this.shape = shape;
    this.grid = grid;
    this.groups = new PerSeries<>(shape.order());
  }

  /** Shows the group with this row's keys, whether or not it has any rows. */
  public void include(Row member) {
    groupOf(member);
  }

  public Rows fill(Rows input) {
    Rows rows =
        input
            .filter(row -> row.get(shape.bucket().index()) != null)
            .peek(
                row -> {
                  include(row);
                  seenLabels.accept(labelOf(row));
                });
    if (shape.looksAhead()) {
      rows =
          engine
              .sort(rows, List.of(new SortKey(shape.bucket().term(), true, true)), Long.MAX_VALUE)
              .peek(row -> groupOf(row).fillings().forEach(filling -> filling.link(row)));
    }
    List<SortKey> order =
        Stream.concat(Stream.of(shape.bucket().term()), shape.order().stream())
            .map(SortKey::ascending)
            .toList();
    Rows sorted = engine.sort(rows, order, Long.MAX_VALUE);
    try {
      return Rows.of(new Cells(sorted, labels().iterator()), sorted::close);
    } catch (RuntimeException e) {
      sorted.close();
      throw e;
    }
  }

  private LongStream labels() {
    if (groups.all().isEmpty() || (seenLabels.getCount() == 0 && !grid.isBounded())) {
      return LongStream.empty();
    }
    Grid whole = grid.around(seenLabels.getMin(), seenLabels.getMax());
    whole.checkSize(groups.all().size());
    return whole.labels();
  }

  private Group groupOf(Row member) {
    return groups.of(
        member,
        first -> {
          Row keys = new Row();
          shape.keys().forEach(key -> keys.set(key.index(), first.get(key.index())));
          return new Group(keys, shape.fillings().get());
        });
  }

  private long labelOf(Row row) {
    return Micros.of((Instant) requireNonNull(row.get(shape.bucket().index())));
  }

  /** Walks the grid beside the rows that exist. */
  private final class Cells implements Rows.Source {
    private final Rows existing;
    private final PrimitiveIterator.OfLong labels;
    private Iterator<Group> remaining = Collections.emptyIterator();
    private long label;
    private @Nullable Row ahead;
    private @Nullable Group groupAhead;

    Cells(Rows existing, PrimitiveIterator.OfLong labels) {
      this.existing = existing;
      this.labels = labels;
      advance();
    }

    @Override
    public @Nullable Row next() {
      if (!remaining.hasNext()) {
        if (!labels.hasNext()) {
          return null;
        }
        label = labels.nextLong();
        remaining = groups.all().iterator();
      }
      Group group = remaining.next();
      Row row = ahead;
      boolean isEmpty = true;
      if (row != null && labelOf(row) == label && group.equals(groupAhead)) {
        isEmpty = false;
        advance();
      } else {
        row = new Row();
        row.lay(group.keys());
        row.set(shape.bucket().index(), Micros.toInstant(label));
      }
      for (Filling filling : group.fillings()) {
        filling.fill(row, label, isEmpty);
      }
      return row;
    }

    private void advance() {
      ahead = existing.next();
      groupAhead = ahead == null ? null : groupOf(ahead);
    }
  }
}
