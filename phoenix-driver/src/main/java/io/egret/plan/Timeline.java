package io.egret.plan;

import io.egret.phoenix.Engine;
import io.egret.row.Rows;
import io.egret.row.SortKey;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.store.Select;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Rows that can be read for any stretch of time, so that a step can look outside WHERE's range.
 *
 * @param seeker reads the leftmost set's events, from which these rows are made, if the store can
 */
record Timeline(Term time, Reader reader, Optional<Seeker> seeker) {
  /** Plans the read of a stretch, in event order if that is asked for. */
  interface Reader {
    Plan read(Stretch stretch, boolean ordered);
  }

  static Timeline of(Relation rows, Expr timeName, Binder binder) {
    Term time = binder.use(timeName).asTime(binder.bind(timeName));
    if (rows.plan() instanceof TimeJoin join && join.ascendsBy(time)) {
      return join.timeline();
    }
    Optional<Seeker> seeker = Seeker.of(rows, timeName, binder);
    Reader reader =
        seeker
            .map(Timeline::seeking)
            .orElseGet(() -> sorting(rows, time, binder.execution().session().engine()));
    return new Timeline(time, reader, seeker);
  }

  Plan read(Stretch stretch, boolean ordered) {
    Plan plan = reader.read(stretch, ordered);
    return new Plan() {
      @Override
      public Rows open() {
        return plan.open();
      }

      @Override
      public List<String> explain() {
        return plan.explain();
      }

      @Override
      public boolean ascendsBy(Term other) {
        return ordered && time.equals(other);
      }
    };
  }

  /** Rows that are made from these in another way. */
  Timeline readBy(Reader other) {
    return new Timeline(time, other, seeker);
  }

  /** Adds the step that keeps only the rows of a stretch. */
  static Plan cut(Plan plan, Stretch stretch, Term time) {
    return stretch.isUnbounded()
        ? plan
        : plan.then("client filter: the time range", rows -> stretch.select(rows, time));
  }

  private static Reader seeking(Seeker seeker) {
    return (stretch, ordered) -> {
      Select.Order order = ordered ? Select.Order.OLDEST_FIRST : Select.Order.ANY;
      return Plan.of(() -> seeker.read(stretch, order), () -> seeker.explain(stretch, order));
    };
  }

  private static Reader sorting(Relation rows, Term time, Engine engine) {
    return (stretch, ordered) -> {
      Plan plan = cut(rows.plan(), stretch, time);
      if (!ordered || rows.plan().ascendsBy(time)) {
        return plan;
      }
      List<SortKey> keys =
          Stream.concat(Stream.of(time), rows.order().get().stream())
              .distinct()
              .map(SortKey::ascending)
              .toList();
      return plan.then("client sort: event order", all -> engine.sort(all, keys, Long.MAX_VALUE));
    };
  }
}
