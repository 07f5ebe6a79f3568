package io.egret.store.send;

import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.store.catalog.KnownSet;
import io.egret.store.client.OlderServer;
import io.egret.table.LayoutTable;
import io.egret.table.WriteRequest;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.RegionTooBusyException;
import org.apache.hadoop.hbase.client.Append;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.quotas.SpaceLimitingException;
import org.apache.hadoop.hbase.util.EnvironmentEdgeManager;

/** Sends write requests in order, several to a call. */
public final class GuardCalls {
  /** The server syncs its log for each request, and the call must end within the RPC timeout. */
  public static final int MAX_REQUESTS = 64;

  public static final int THREADS = Math.max(2, Runtime.getRuntime().availableProcessors());

  private static final long MAX_BYTES = 4 << 20;

  /** How long a write waits for a busy span, unless HBase's operation timeout is shorter. */
  private static final Duration MAX_BUSY = Duration.ofMinutes(5);

  private GuardCalls() {}

  /** Returns the sum of the requests' counts. */
  public static long send(Connection connection, LayoutTable layout, List<Append> requests)
      throws IOException {
    return send(connection, layout, requests, MAX_REQUESTS, (request, result) -> {});
  }

  /** Keeps the order only within each salt bucket, and sends those side by side. */
  public static long sendBySalt(
      KnownSet set, LayoutTable layout, List<Append> requests, int perCall) throws IOException {
    return sendBySalt(set, layout, requests, perCall, (request, result) -> {});
  }

  /** The same, and shows each result to the listener, on any thread. */
  static long sendBySalt(
      KnownSet set,
      LayoutTable layout,
      List<Append> requests,
      int perCall,
      BiConsumer<Append, Result> listener)
      throws IOException {
    AtomicLong count = new AtomicLong();
    set.workers()
        .forEach(
            requests.stream()
                .collect(
                    Collectors.groupingBy(request -> RowKeys.saltOf(RowKey.of(request.getRow()))))
                .values(),
            THREADS,
            ofSalt -> count.addAndGet(send(set.connection(), layout, ofSalt, perCall, listener)));
    return count.get();
  }

  private static long send(
      Connection connection,
      LayoutTable layout,
      List<Append> requests,
      int perCall,
      BiConsumer<Append, Result> listener)
      throws IOException {
    long count = 0;
    try (Table table = connection.getTable(layout.name())) {
      int from = 0;
      while (from < requests.size()) {
        int to = from;
        long bytes = 0;
        while (to < requests.size() && to - from < perCall && bytes < MAX_BYTES) {
          bytes += requests.get(to++).heapSize();
        }
        count += call(table, requests.subList(from, to), listener);
        from = to;
      }
    }
    return count;
  }

  /** HBase gives up after a number of tries, though the span may be taking a request at each. */
  private static long call(Table table, List<Append> requests, BiConsumer<Append, Result> listener)
      throws IOException {
    long count = 0;
    List<Append> pending = requests;
    long timeoutMillis =
        Math.min(MAX_BUSY.toMillis(), table.getOperationTimeout(TimeUnit.MILLISECONDS));
    long lastProgress = EnvironmentEdgeManager.currentTime();
    while (!pending.isEmpty()) {
      Object[] results = attempt(table, pending);
      List<Append> turnedAway = new ArrayList<>();
      for (int i = 0; i < results.length; i++) {
        if (results[i] instanceof Result result) {
          count += WriteRequest.countIn(result);
          listener.accept(pending.get(i), result);
        } else {
          turnedAway.add(pending.get(i));
        }
      }
      long now = EnvironmentEdgeManager.currentTime();
      if (turnedAway.size() < pending.size()) {
        lastProgress = now;
      } else if (now - lastProgress >= timeoutMillis) {
        throw new IOException(
            "Cannot write to %s: a span has been too busy for %d seconds; its region server's log says why"
                .formatted(table.getName(), (now - lastProgress) / 1_000));
      }
      pending = turnedAway;
    }
    return count;
  }

  private static Object[] attempt(Table table, List<Append> requests) throws IOException {
    Object[] results = new Object[requests.size()];
    try {
      table.batch(requests, results);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while writing to " + table.getName());
    } catch (RetriesExhaustedWithDetailsException e) {
      // Its own message lists every row and server; a cause says what went wrong.
      for (Throwable cause : e.getCauses()) {
        OlderServer.check(table.getName(), cause);
        if (!(cause instanceof RegionTooBusyException || cause instanceof SpaceLimitingException)) {
          throw new IOException("Cannot write to " + table.getName(), cause);
        }
      }
      for (int i = 0; i < results.length; i++) {
        if (results[i] instanceof SpaceLimitingException refusal) {
          results[i] = sendPastQuota(table, requests.get(i), refusal);
        }
      }
    }
    return results;
  }

  /** A set that is over its quota must still be able to shrink. */
  private static Result sendPastQuota(Table table, Append request, SpaceLimitingException refusal)
      throws IOException {
    if (!Objects.requireNonNull(WriteRequest.in(request)).freesSpace()) {
      throw new IOException(table.getName() + " is over its space quota", refusal);
    }
    return table.checkAndMutate(WriteRequest.asDelete(request)).getResult();
  }
}
