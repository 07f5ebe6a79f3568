package io.egret.ingest;

import io.egret.block.batch.EventBatch;
import io.egret.ingest.parse.TableState;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.source.Source;
import io.egret.store.client.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Reads byte ranges of a file on several threads, and returns the same events in the same order as
 * one sequential pass.
 *
 * <p>Where a record starts, and how it is parsed, may depend on anything before it: an open quote,
 * a second header, the last line with a time. So each later range is read {@linkplain
 * EventReader#guess speculatively}. Its events are accepted only if it began in exactly the state
 * in which the previous range ended. Otherwise they are discarded, and the previous range's reader
 * continues through this range too.
 */
final class ParallelReader implements Closeable {
  /**
   * The threads that read, and the size of the ranges that they read.
   *
   * @param ahead how many ranges, and how many files, are read ahead of the writer
   */
  record Pool(Workers workers, long rangeBytes, int ahead) {
    static final long RANGE_BYTES = 2 << 20;

    /**
     * The most heap that a range's read-ahead may fill. The rest is read when the range's turn
     * comes.
     */
    static final long BATCH_BYTES = 8 << 20;

    static Pool ofThisMachine(Workers workers) {
      Runtime machine = Runtime.getRuntime();
      long fitting = Math.max(1, machine.maxMemory() / 12 / BATCH_BYTES);
      return new Pool(
          workers, RANGE_BYTES, (int) Math.min(machine.availableProcessors() + 1, fitting));
    }
  }

  /** Takes events, and how far the file has been read. It must not keep the batch. */
  interface Output {
    void accept(EventBatch batch, long offset) throws IOException;
  }

  /** A range with its first batch of events, and the failure that cut the batch short, if any. */
  private record Range(
      EventReader reader,
      EventReader.@Nullable Position first,
      EventBatch batch,
      @Nullable LoadException failure) {}

  private record Started(long end, Future<Range> range) {}

  private final LoadPlan plan;
  private final Content file;
  private final Pool pool;
  private final Deque<Started> started = new ArrayDeque<>();
  private final Deque<EventBatch> idleBatches = new ArrayDeque<>();
  private @Nullable EventReader current;

  /** How many ranges are read without guessing after the next wrong guess. */
  private long backOff = 1;

  private LoadCounts counts = LoadCounts.NONE;
  private long replacements;
  private boolean leftUnfinished;

  /** Begins to read in the background. */
  ParallelReader(LoadPlan plan, Source file, Pool pool) throws LoadException {
    this.plan = plan;
    this.file = file;
    this.pool = pool;
    boolean isCut =
        plan.end() > pool.rangeBytes()
            && plan.parts().spec().reading().syntax().canGuessStart()
            && !LoadException.withFileName(plan.file(), file::isCompressed);
    long end = isCut ? pool.rangeBytes() : plan.end();
    start(end, () -> EventReader.open(plan, file, 0, end));
  }

  /** Hands out all events, or those before a failure. */
  void drain(Output output) throws IOException {
    long end = started.element().end();
    Range range = Workers.await(started.remove().range());
    while (true) {
      current = range.reader();
      finish(range, output);
      EventReader.Position next = range.reader().position();
      if (next == null) {
        return;
      }
      guessAhead(Math.max(end, next.start()), next.table());
      end = started.element().end();
      Range guessed = awaitGuess();
      if (guessed != null && next.equals(guessed.first())) {
        backOff = 1;
        retire(range.reader());
        idleBatches.add(range.batch());
        range = guessed;
      } else {
        discard(guessed);
        discardGuesses();
        end = Math.min(plan.end(), Math.max(end, next.start() + backOff * pool.rangeBytes()));
        backOff *= 2;
        range.reader().extendTo(end);
      }
    }
  }

  /** The counts, which are complete only after {@link #close}. */
  LoadCounts counts() {
    return counts;
  }

  long replacements() {
    return replacements;
  }

  boolean leftUnfinished() {
    return leftUnfinished;
  }

  @Override
  public void close() throws IOException {
    if (current != null) {
      retire(current);
    }
    discardGuesses();
  }

  /** Hands out a range's batch, and then the rest of the range. */
  private void finish(Range range, Output output) throws IOException {
    LoadException failure = range.failure();
    boolean hasMore = true;
    while (true) {
      output.accept(range.batch(), range.reader().offset());
      range.batch().clear();
      if (failure != null) {
        throw failure;
      }
      if (!hasMore) {
        return;
      }
      try {
        hasMore = range.reader().read(range.batch(), pool.rangeBytes());
      } catch (LoadException e) {
        failure = e;
      }
    }
  }

  private void guessAhead(long from, @Nullable TableState table) {
    long next = started.isEmpty() ? from : started.getLast().end();
    while (next < plan.end() && started.size() < pool.ahead()) {
      long start = next;
      long end = Math.min(plan.end(), start + pool.rangeBytes());
      start(end, () -> EventReader.guess(plan, file, start, end, table));
      next = end;
    }
  }

  private void start(long end, Callable<EventReader> opening) {
    EventBatch batch = idleBatches.isEmpty() ? new EventBatch() : idleBatches.remove();
    started.add(new Started(end, pool.workers().start(() -> readAhead(opening.call(), batch))));
  }

  private static Range readAhead(EventReader reader, EventBatch batch) {
    EventReader.Position first = null;
    try {
      first = reader.position();
      reader.read(batch, Pool.BATCH_BYTES);
      return new Range(reader, first, batch, null);
    } catch (LoadException e) {
      return new Range(reader, first, batch, e);
    }
  }

  /**
   * The next speculative range, or null if it could not be opened. If that error matters, the
   * previous range's reader will meet it too.
   */
  private @Nullable Range awaitGuess() throws InterruptedIOException {
    try {
      return Workers.await(started.remove().range());
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException unopened) {
      return null;
    }
  }

  private void discardGuesses() throws IOException {
    while (!started.isEmpty()) {
      discard(awaitGuess());
    }
  }

  private static void discard(@Nullable Range range) throws IOException {
    if (range != null) {
      range.reader().close();
    }
  }

  private void retire(EventReader reader) throws IOException {
    current = null;
    counts = counts.plus(reader.counts());
    replacements += reader.replacements();
    leftUnfinished |= reader.leftUnfinished();
    reader.close();
  }
}
