package io.egret.store;

import io.egret.block.batch.EventBatch;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.prune.ScanFilter;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.eventsets.Cursor;
import io.egret.eventsets.EventSet;
import io.egret.query.Extraction;
import io.egret.store.catalog.StreamRecords;
import io.egret.store.change.UnfinishedChangeException;
import io.egret.store.client.AccessDenials;
import io.egret.store.client.Workers;
import io.egret.store.read.Arrivals;
import io.egret.store.read.LayoutChoice;
import io.egret.store.read.Select;
import io.egret.store.read.SetScan;
import io.egret.store.schema.SetSchema;
import io.egret.store.write.BulkTarget;
import io.egret.store.write.StreamWriter;
import io.egret.table.ReadCost;
import io.egret.table.ReadingVersions;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An {@link EventSet} with the operations that are not public. */
public interface StoredSet extends EventSet {
  /** Tells it from any earlier or later set of the same name. */
  String id();

  /** The stored and the extracted fields. */
  SetSchema schema() throws IOException;

  /**
   * The same set, whose reads compute these columns too. Their cost counts for this handle.
   *
   * @param onWiderType is told of a field whose sampled type a read has just widened in the
   *     catalog. The reply has NULL for the values that did not fit, so it should throw if it can
   */
  StoredSet extracting(Extraction extraction, Consumer<String> onWiderType);

  /**
   * The same set, read in this layout if one is given.
   *
   * @param checkpoint is called periodically during a read, and throws to end it
   * @throws IllegalArgumentException if the layout cannot be read
   */
  StoredSet withHint(@Nullable Layout hint, Runnable checkpoint);

  /** The events that pass the filter. Nothing is left for the caller to check. */
  Cursor<Event> select(Select select) throws IOException;

  /** The scans of these events, in the layout that suits them. */
  SetScan scan(ScanFilter filter, ScanOrder order);

  /** The layout that {@link #scan} takes, and why. */
  LayoutChoice layoutFor(ScanFilter filter, ScanOrder order);

  /** {@code _key}, or the column that is the whole key, such as {@code _host}. */
  String keyColumn();

  /** What this handle's reads have cost in the region servers so far. */
  ReadCost readCost();

  @Override
  StreamWriter writer();

  /** A writer for events that were parsed from a file, and so have their JSON fields stored. */
  StreamWriter loadWriter();

  /**
   * Like {@link #loadWriter}, but in a {@code one_per_time} set it brings back deleted readings.
   */
  StreamWriter overwritingWriter();

  /**
   * Like {@link #loadWriter}, but an event overwrites any that is stored or deleted under its
   * identity.
   */
  StreamWriter pointWriter();

  /** The entry point for bulk loads, whose blocks arrive as HFiles. */
  BulkTarget bulkTarget();

  /** Starts to watch for the events that arrive from now on. */
  Arrivals watch() throws IOException;

  /** Makes these fields VARCHAR, even if all their values read as numbers. */
  void declareText(Set<String> fields) throws IOException;

  /** The names of the stored fields; none for a user who may not read them. */
  Set<String> storedFields() throws IOException;

  /** What loaders remember about each stream. */
  StreamRecords streams();

  /**
   * Runs an UPDATE or, without columns, a DELETE, and counts its events. The statements of a set
   * run one at a time, and each changes all of its events or none.
   *
   * @param changes opened once it is this statement's turn. Each row has the identity of a stored
   *     event, which may come only once, and that event's new values; where it has none, the stored
   *     one is removed. In a {@code one_per_time} set it also has {@link ReadingVersions#VERSION}.
   *     It is quickest if each batch has the changes of one stored block, in order
   * @throws UnfinishedChangeException if it fails once it may be committed
   */
  long change(Set<String> columns, AccessDenials.Call<Cursor<EventBatch>> changes)
      throws IOException;

  /** The threads of the store that this set was opened from. */
  Workers workers();

  SetAdmin admin();

  /**
   * Removes every event of a stream without tombstones, and counts them. It waits for an UPDATE or
   * a DELETE that is under way. Safe to repeat.
   */
  long removeStream(long stream) throws IOException;

  /**
   * The seq of each event of a stream that a DELETE has taken. It reads the whole set's manifests.
   */
  List<Long> deletedSeqs(long stream) throws IOException;

  /** Lets the deleted events of a stream be written again. Safe to repeat. */
  void forgetDeletions(long stream) throws IOException;
}
