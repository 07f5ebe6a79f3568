package io.egret.store;

import io.egret.event.Layout;
import java.util.Set;

import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import io.egret.eventsets.EventSet;
import io.egret.query.Aggregation;
import io.egret.query.Condition;
import io.egret.query.Extraction;
import io.egret.store.read.Arrivals;
import io.egret.store.schema.SetSchema;
import io.egret.store.write.BulkTarget;
import io.egret.table.ReadCost;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link EventSet} with the operations that are not public. */
public interface StoredSet extends EventSet {
  /** The stored and the extracted fields. */
  SetSchema schema() throws IOException;

  /** The same set, whose reads compute these columns too. Their cost counts for this handle. */
  StoredSet extracting(Extraction extraction);

  /**
   * The same set, read in this layout if one is given.
   *
   * @param checkpoint is passed now and then during a read, and throws to end it
   * @throws IllegalArgumentException if the layout cannot be read
   */
  StoredSet guidedBy(@Nullable Layout hint, Runnable checkpoint);

  /** The events that pass the condition. Nothing is left for the caller to check. */
  Cursor<Event> select(Select select) throws IOException;

  /**
   * Aggregates in the region servers. Rows come by bucket, then by the group columns in the order
   * of their types, NULLs first.
   */
  Cursor<List<@Nullable Object>> aggregate(Condition condition, Aggregation aggregation)
      throws IOException;

  /** For EXPLAIN: lines that name the layout ({@code layout: TK}), why, and the ranges read. */
  List<String> explain(Condition condition, Select.Order order);

  /** What this handle's reads have cost in the region servers so far. */
  ReadCost readCost();

  @Override
  StreamWriter writer();

  /** A writer for events that were parsed from a file, and so have their JSON fields stored. */
  StreamWriter loadWriter();

  /** A way in for blocks that come as HFiles. */
  BulkTarget bulkTarget();

  /** Starts to watch for the events that arrive from now on. */
  Arrivals watch() throws IOException;

  /** What loaders remember about each stream. */
  StreamRecords streams();

  /**
   * Gives stored events these values of some columns, and counts them. Where an event has no value,
   * the stored one is removed. Nothing changes until the cursor has been read to its end.
   */
  long update(Cursor<Event> values, Set<String> columns) throws IOException;

  /** Deletes the events with these identities, likewise. */
  long delete(Cursor<Event> identities) throws IOException;

  SetAdmin admin();

  /** Deletes every event of a stream, and says how many there were. Safe to repeat. */
  long removeStream(long stream) throws IOException;
}
