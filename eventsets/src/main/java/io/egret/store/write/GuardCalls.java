package io.egret.store.write;

import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.store.Workers;
import io.egret.table.LayoutTable;
import io.egret.table.WriteRequest;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.RegionTooBusyException;
import org.apache.hadoop.hbase.client.Append;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.hbase.client.Table;

/** Sends write requests in order, several to a call. */
public final class GuardCalls {
  /** The server syncs its log for each request, and the call must end within the RPC timeout. */
  static final int MAX_REQUESTS = 64;

  static final int THREADS = Math.max(2, Runtime.getRuntime().availableProcessors());

  private static final long MAX_BYTES = 4 << 20;

  private GuardCalls() {}

  /** Returns the sum of the requests' counts. */
  public static long send(Connection connection, LayoutTable layout, List<Append> requests)
      throws IOException {
    return send(connection, layout, requests, MAX_REQUESTS);
  }

  /** Keeps the order only within each salt bucket, and sends those side by side. */
  static long sendBySalt(
      Connection connection, LayoutTable layout, List<Append> requests, int perCall)
      throws IOException {
    AtomicLong count = new AtomicLong();
    Workers.forEach(
        requests.stream()
            .collect(Collectors.groupingBy(request -> RowKeys.saltOf(RowKey.of(request.getRow()))))
            .values(),
        THREADS,
        ofSalt -> count.addAndGet(send(connection, layout, ofSalt, perCall)));
    return count.get();
  }

  private static long send(
      Connection connection, LayoutTable layout, List<Append> requests, int perCall)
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
        count += call(table, requests.subList(from, to));
        from = to;
      }
    }
    return count;
  }

  /** HBase gives up on a busy span after minutes; a long merge may keep it busy for longer. */
  private static long call(Table table, List<Append> requests) throws IOException {
    long count = 0;
    List<Append> pending = requests;
    while (!pending.isEmpty()) {
      Object[] results = attempt(table, pending);
      List<Append> turnedAway = new ArrayList<>();
      for (int i = 0; i < results.length; i++) {
        if (results[i] instanceof Result result) {
          count += WriteRequest.countIn(result);
        } else {
          turnedAway.add(pending.get(i));
        }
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
        if (!(cause instanceof RegionTooBusyException)) {
          throw new IOException("Cannot write to " + table.getName(), cause);
        }
      }
    }
    return results;
  }
}
