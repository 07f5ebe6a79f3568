package io.egret.plan;

import io.egret.row.Rows;
import java.util.Optional;

/**
 * The rows of a block after WHERE and the series functions.
 *
 * @param bareScan the read, if the store can stand in for all steps but the series functions
 * @param range the times that WHERE asks for, where the read does not hold them as conditions
 * @param timeline the same rows at any time; only a block with a time-series step has one
 */
record Events(
    Relation rows,
    Binder binder,
    Optional<EventScan> bareScan,
    Stretch range,
    Optional<Timeline> timeline) {
  static Events plain(Relation rows, Binder binder) {
    return new Events(rows, binder, rows.bareScan(), Stretch.ALL, Optional.empty());
  }

  /** The rows of a stretch outside the range, in any order. */
  Rows read(Stretch stretch) {
    return timeline.orElseThrow().read(stretch, false).open();
  }

  Optional<Seeker> seeker() {
    return timeline.flatMap(Timeline::seeker);
  }
}
