package io.egret.event;

import java.util.Comparator;

/** The order in which a set keeps its events, within each salt bucket. */
public enum Layout {
  /** Time, then key: best for a time range over all keys, and for newest first. */
  TK,
  /** Key, then time: best for one key over a long time. */
  KT,
  /** Partition, key, time: good at both, but reads whole partitions where keys are many. */
  PKT;

  /** The order of the events that share a salt bucket and a partition. */
  public Comparator<EventId> order() {
    return this == TK ? Comparator.naturalOrder() : EventId.KEY_FIRST;
  }
}
