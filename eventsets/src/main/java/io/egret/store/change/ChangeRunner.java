package io.egret.store.change;

import io.egret.block.EncodedBlock;
import io.egret.block.batch.EventBatch;
import io.egret.event.Reserved;
import io.egret.eventsets.Cursor;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.KnownSet;
import io.egret.store.change.ChangeState.Phase;
import io.egret.store.client.AccessDenials;
import io.egret.store.client.Workers;
import io.egret.store.replica.ChangeScope;
import io.egret.store.replica.Replicator;
import io.egret.store.schema.SchemaKeeper;
import io.egret.store.send.EventHeap;
import io.egret.store.send.GuardCalls;
import io.egret.store.write.SetWriter;
import io.egret.table.LayoutTable;
import io.egret.table.WriteRequest;
import io.egret.table.WriteRequest.Action;
import io.egret.value.ValueKind;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.Append;

/**
 * Runs a set's UPDATEs and DELETEs one at a time, each atomically.
 *
 * <p>A statement takes the {@link ChangeLock}, reads its events, and writes their identities and
 * new values to the {@link ChangeJournal}. It then commits, in one step, and only after that sends
 * the journal to the layouts. Sending it twice is harmless, so if its client dies, the next
 * statement or maintenance sends it again.
 */
public final class ChangeRunner {
  /** Small enough for any process that may have to finish the statement. */
  private static final long BATCH_BYTES = Math.min(32 << 20, EventHeap.BATCH_BYTES);

  /** More than one, so that the work goes on while a batch waits for HBase's log. */
  private static final int JOURNALED_AT_ONCE = 2;

  private static final int APPLIED_AT_ONCE = 4;
  private static final int MAX_POLL_MILLIS = 200;

  private final KnownSet set;
  private final SchemaKeeper schema;
  private final ChangeLock lock;
  private final ChangeJournal journal;

  /** What a statement has put in its journal. */
  private static final class Prepared {
    int batches;
    long events;
  }

  public ChangeRunner(SetWriter writer) {
    this.set = writer.set();
    this.schema = writer.schema();
    this.lock = new ChangeLock(set);
    this.journal = new ChangeJournal(set);
  }

  /**
   * See {@link io.egret.store.StoredSet#change}.
   *
   * @param checkpoint throws to cancel the statement. It is not called after the commit
   */
  @SuppressWarnings("try") // The resource is never referenced; it only has to stay open.
  public long run(
      Set<String> columns, AccessDenials.Call<Cursor<EventBatch>> changes, Runnable checkpoint)
      throws IOException {
    long number = awaitTurn(checkpoint);
    Prepared prepared = new Prepared();
    try (Closeable renewal = lock.keepAlive(number)) {
      try {
        prepare(number, columns, changes, checkpoint, prepared);
        checkpoint.run();
      } catch (IOException | RuntimeException | Error e) {
        IOUtils.closeQuietly(() -> giveUp(number, prepared), e::addSuppressed);
        throw e;
      }
      if (prepared.events == 0) {
        giveUp(number, prepared);
      } else if (!lock.commit(number, prepared.batches)) {
        giveUp(number, prepared);
        throw new IOException(
            "The statement stalled for so long that it lost its turn, and changed nothing; run it again");
      } else {
        try {
          finish(number, prepared.batches);
        } catch (IOException | RuntimeException e) {
          throw UnfinishedChangeException.committed(prepared.events, e);
        }
      }
    }
    return prepared.events;
  }

  /** Does some work while no statement runs. */
  @SuppressWarnings("try") // The resources are never referenced; they only have to stay open.
  public <T> T betweenStatements(AccessDenials.Call<T> work) throws IOException {
    long number = awaitTurn(() -> {});
    try (Closeable turn = () -> lock.end(number, Phase.PREPARING);
        Closeable renewal = lock.keepAlive(number)) {
      T result = work.run();
      ChangeState state = lock.read();
      if (state.number() != number || state.phase() != Phase.PREPARING) {
        throw new IOException(
            "This process stalled for so long that an UPDATE or DELETE may have come between; run it again");
      }
      return result;
    }
  }

  /** Finishes a committed statement, even one whose client may still be at it. */
  public void finishCommitted() throws IOException {
    ChangeState state = lock.read();
    if (state.phase() == Phase.COMMITTED) {
      takeOver(state);
    }
  }

  /** Ends a statement whose client has died, and purges the journals of those that have ended. */
  public void maintain() throws IOException {
    ChangeState state = lock.read();
    if (state.isAbandonedIn(Phase.COMMITTED)) {
      takeOver(state);
    } else if (state.isAbandonedIn(Phase.PREPARING)) {
      lock.end(state.number(), Phase.PREPARING);
    }
    if (state.number() > 0) {
      journal.purgeThrough(state.phase() == Phase.DONE ? state.number() : state.number() - 1);
    }
  }

  private long awaitTurn(Runnable checkpoint) throws IOException {
    String holder = UUID.randomUUID().toString();
    for (int tries = 1; ; tries++) {
      checkpoint.run();
      ChangeState state = lock.tryToTake(holder);
      if (state.holder().equals(holder)) {
        return state.number();
      }
      if (state.isAbandonedIn(Phase.COMMITTED)) {
        takeOver(state);
      } else {
        Workers.pause(
            Duration.ofMillis(
                ThreadLocalRandom.current().nextInt(Math.min(10 * tries, MAX_POLL_MILLIS))));
      }
    }
  }

  /** Journals some batches while it reads the next. */
  private void prepare(
      long number,
      Set<String> columns,
      AccessDenials.Call<Cursor<EventBatch>> changes,
      Runnable checkpoint,
      Prepared prepared)
      throws IOException {
    LayoutTable primary = set.refresh().primary().pastAnyFence();
    Map<String, Set<ValueKind>> kinds = new HashMap<>();
    Queue<Future<Map<String, Set<ValueKind>>>> journaling = new ArrayDeque<>();
    try (Cursor<EventBatch> groups = changes.run()) {
      for (List<EventBatch> next = takeBatch(groups); !next.isEmpty(); next = takeBatch(groups)) {
        if (journaling.size() == JOURNALED_AT_ONCE) {
          FieldCatalog.addKinds(kinds, Workers.await(journaling.remove()));
        }
        checkpoint.run();
        List<EventBatch> batch = next;
        int index = prepared.batches++;
        prepared.events += batch.stream().mapToInt(EventBatch::size).sum();
        journaling.add(set.workers().start(() -> journal(number, index, columns, primary, batch)));
      }
      while (!journaling.isEmpty()) {
        FieldCatalog.addKinds(kinds, Workers.await(journaling.remove()));
      }
    }
    kinds.keySet().retainAll(columns);
    schema.catalog().register(kinds);
  }

  /** Has the guard check a batch, and writes it. Returns the kinds of its values, by field. */
  private Map<String, Set<ValueKind>> journal(
      long number, int index, Set<String> columns, LayoutTable primary, List<EventBatch> changes)
      throws IOException {
    Map<String, Set<ValueKind>> kinds = new HashMap<>();
    ChangeBatch batch = ChangeBatch.of(columns, primary.rowKeys(), changes, kinds);
    send(primary, Action.PREPARE, number, batch);
    journal.write(number, index, batch);
    if (columns.contains(Reserved.DATATYPE)) {
      EventBatch changed = EventBatch.concat(changes);
      schema.observe(changed, changed.allRows(), FieldCatalog.Route.DIRECT);
    }
    return kinds;
  }

  private static List<EventBatch> takeBatch(Cursor<EventBatch> groups) throws IOException {
    List<EventBatch> taken = new ArrayList<>();
    for (long bytes = 0; bytes < BATCH_BYTES; ) {
      EventBatch events = groups.next();
      if (events == null) {
        break;
      }
      taken.add(events);
      bytes += EventHeap.bytesOf(events);
    }
    return taken;
  }

  private void giveUp(long number, Prepared prepared) throws IOException {
    lock.end(number, Phase.PREPARING);
    journal.delete(number, prepared.batches);
  }

  @SuppressWarnings("try") // The resource is never referenced; it only has to stay open.
  private void takeOver(ChangeState state) throws IOException {
    lock.renew(state.number());
    try (Closeable renewal = lock.keepAlive(state.number())) {
      finish(state.number(), state.batches());
    }
  }

  private void finish(long number, int batches) throws IOException {
    // With several layouts, concurrent batches would have overlapping intents, and each would
    // trigger a repair.
    int atOnce = set.get().replicas().written().size() == 1 ? APPLIED_AT_ONCE : 1;
    // Neighbouring batches would mostly wait for the lock of one span, so equal parts of the
    // journal take turns.
    int partSize = (batches + atOnce - 1) / atOnce;
    List<Integer> order =
        IntStream.range(0, batches)
            .boxed()
            .sorted(Comparator.comparing(i -> i % partSize))
            .toList();
    try {
      set.workers().forEach(order, atOnce, index -> apply(number, journal.read(number, index)));
    } catch (IOException e) {
      // Another process may have finished it, and so deleted its journal.
      if (ExceptionUtils.indexOfType(e, DoNotRetryIOException.class) < 0 || !hasEnded(number)) {
        throw e;
      }
    }
    lock.end(number, Phase.COMMITTED);
    journal.delete(number, batches);
  }

  private boolean hasEnded(long number) throws IOException {
    ChangeState state = lock.read();
    return state.number() != number || state.phase() == Phase.DONE;
  }

  private void apply(long number, ChangeBatch batch) throws IOException {
    Action action = batch.columns().isEmpty() ? Action.DELETE : Action.UPDATE;
    new Replicator(set, schema.catalog())
        .apply(() -> ChangeScope.of(batch.events()), table -> send(table, action, number, batch));
  }

  private long send(LayoutTable table, Action action, long number, ChangeBatch batch)
      throws IOException {
    WriteRequest.Statement statement = new WriteRequest.Statement(number, batch.columns());
    List<Append> requests = new ArrayList<>();
    for (EncodedBlock block : batch.in(table.rowKeys()).blocks()) {
      requests.add(WriteRequest.of(table, action, block, statement));
    }
    return GuardCalls.sendBySalt(set, table, requests, GuardCalls.MAX_REQUESTS);
  }
}
