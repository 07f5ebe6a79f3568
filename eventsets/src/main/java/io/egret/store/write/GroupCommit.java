package io.egret.store.write;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.egret.block.batch.EventBatch;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.client.Workers;
import io.egret.table.WriteRequest.Action;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/**
 * Lets the small writes that come while a commit is under way share the next one. They then share
 * its blocks, its RPCs and its syncs of the log. Thread-safe, and for the writers of one user.
 */
public final class GroupCommit {
  /** A larger write fills blocks by itself. */
  static final long MAX_WRITE_BYTES = 256 << 10;

  private static final long MAX_GROUP_BYTES = 8 << 20;

  /** How long commits in a row go on with what one writer has read of the catalog. */
  private static final Duration CATALOG_KEPT = Duration.ofSeconds(1);

  /** The longest that a commit waits for the writers of the one before to send again. */
  private static final Duration MAX_DELAY = Duration.ofMillis(20);

  /** Has an entry for as long as a thread commits the writes of that kind. */
  private final Map<Kind, WriteQueue> queues = new HashMap<>();

  private final Duration maxWait;

  private record Kind(String setId, FieldCatalog.Route route, Action action) {}

  private static final class WriteQueue {
    final Deque<Write> writes = new ArrayDeque<>();

    /** Counts down the writes that the next commit waits for. */
    CountDownLatch expected = new CountDownLatch(0);
  }

  private static final class Write {
    final SetWriter writer;
    final EventBatch batch;
    final AtomicLong added = new AtomicLong();

    /** Whether its group was committed. */
    final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

    Write(SetWriter writer, EventBatch batch) {
      this.writer = writer;
      this.batch = batch;
    }
  }

  /** Takes how long a write waits behind a commit that is held up, as by another's busy span. */
  public GroupCommit(Duration maxWait) {
    this.maxWait = maxWait;
  }

  /** Returns when the batch is durable, with the number of its events that were new. */
  long send(SetWriter writer, Action action, EventBatch batch) throws IOException {
    Kind kind = new Kind(writer.set().get().id(), writer.route(), action);
    Write write = new Write(writer, batch);
    if (!enqueue(kind, write)) {
      try {
        return writer.send(action, batch, batch.allRows(), row -> {});
      } finally {
        if (hasQueued(kind)) {
          Future<Boolean> unused = writer.set().workers().start(() -> commitAll(kind, writer));
        }
      }
    }
    if (awaitGroup(kind, write)) {
      return write.added.get();
    }
    // Another write may have made the group fail. Repeating this one alone is safe, and reports its
    // own error if it has one.
    return write.added.get() + writer.send(action, batch, batch.allRows(), row -> {});
  }

  /**
   * Queues the write behind the commit in progress. Returns false if there is none, and the caller
   * must then commit.
   */
  private synchronized boolean enqueue(Kind kind, Write write) {
    WriteQueue queue = queues.putIfAbsent(kind, new WriteQueue());
    if (queue != null) {
      queue.writes.add(write);
      queue.expected.countDown();
    }
    return queue != null;
  }

  private synchronized CountDownLatch expect(Kind kind, int writes) {
    WriteQueue queue = requireNonNull(queues.get(kind));
    queue.expected = new CountDownLatch(writes);
    return queue.expected;
  }

  /** If nothing is queued, the caller's turn to commit ends. */
  private synchronized boolean hasQueued(Kind kind) {
    return queues.compute(
            kind, (same, queue) -> queue == null || queue.writes.isEmpty() ? null : queue)
        != null;
  }

  private synchronized boolean withdraw(Kind kind, Write write) {
    WriteQueue queue = queues.get(kind);
    return queue != null && queue.writes.remove(write);
  }

  private synchronized List<Write> takeGroup(Kind kind) {
    Deque<Write> queue = requireNonNull(queues.get(kind)).writes;
    List<Write> group = new ArrayList<>();
    for (long bytes = 0; bytes < MAX_GROUP_BYTES && !queue.isEmpty(); ) {
      bytes += queue.element().batch.heapBytes();
      group.add(queue.remove());
    }
    return group;
  }

  private boolean awaitGroup(Kind kind, Write write) throws IOException {
    Future<Boolean> inTime =
        write.outcome.copy().completeOnTimeout(false, maxWait.toMillis(), TimeUnit.MILLISECONDS);
    return Workers.await(inTime) || (!withdraw(kind, write) && Workers.await(write.outcome));
  }

  private boolean commitAll(Kind kind, SetWriter first) {
    SetWriter writer = first;
    long chosenAt = System.nanoTime();
    do {
      List<Write> group = takeGroup(kind);
      if (!group.isEmpty() && System.nanoTime() - chosenAt > CATALOG_KEPT.toNanos()) {
        writer = group.get(group.size() - 1).writer;
        chosenAt = System.nanoTime();
      }
      long start = System.nanoTime();
      boolean committed = commit(writer, kind.action(), group);
      release(kind, group, committed, System.nanoTime() - start);
    } while (hasQueued(kind));
    return true;
  }

  /**
   * Lets a group's writers go, and waits for as many new writes, but no longer than the commit
   * took. Busy clients send again at once. Without this delay they would just miss the next commit,
   * and so stay in two groups that take turns.
   */
  private void release(Kind kind, List<Write> group, boolean committed, long commitNanos) {
    CountDownLatch expected = expect(kind, committed ? group.size() : 0);
    group.forEach(write -> write.outcome.complete(committed));
    boolean unused =
        Uninterruptibles.awaitUninterruptibly(
            expected, Math.min(commitNanos, MAX_DELAY.toNanos()), TimeUnit.NANOSECONDS);
  }

  private static boolean commit(SetWriter writer, Action action, List<Write> group) {
    try {
      EventBatch all = EventBatch.concat(group.stream().map(write -> write.batch).toList());
      List<Write> owners = new ArrayList<>();
      group.forEach(write -> owners.addAll(Collections.nCopies(write.batch.size(), write)));
      writer.send(action, all, all.allRows(), row -> owners.get(row).added.incrementAndGet());
      return true;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      LoggerFactory.getLogger(GroupCommit.class).debug("A shared commit failed", e);
      return false;
    }
  }
}
