package io.egret.store.read;

import io.egret.eventsets.Cursor;
import io.egret.store.catalog.KnownSet;
import io.egret.store.client.OlderServer;
import io.egret.store.client.Workers;
import io.egret.table.ReadReply;
import io.egret.table.SaltProbe;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the region servers' replies to one scan. The scan is opened when the first reply is
 * requested.
 */
final class ReplyCursor implements Cursor<ReadReply> {
  /** Makes the scan when it is due, since a read may have thousands with a large request each. */
  interface ScanSource {
    Scan get() throws IOException;
  }

  /** Sees each reply before its pieces are used, and may refuse it. */
  interface Inspector {
    void accept(ReadReply reply) throws IOException;
  }

  /** After a reply this large, the server makes the next one while the caller works on it. */
  private static final int READ_AHEAD_BYTES = 256 << 10;

  private final KnownSet set;
  private final TableName name;
  private final ScanSource scan;
  private final Inspector inspector;
  private @Nullable Table table;
  private @Nullable ResultScanner results;
  private @Nullable Future<Optional<Result>> ahead;
  private boolean satisfied;

  ReplyCursor(KnownSet set, TableName name, ScanSource scan, Inspector inspector) {
    this.set = set;
    this.name = name;
    this.scan = scan;
    this.inspector = inspector;
  }

  /** The same scan, which also asks for its region's empty salt buckets. */
  ReplyCursor withSaltProbe() {
    return new ReplyCursor(set, name, () -> SaltProbe.addTo(scan.get()), inspector);
  }

  @Override
  public @Nullable ReadReply next() throws IOException {
    if (results == null) {
      table = set.connection().getTable(name);
      results = table.getScanner(scan.get());
    }
    Result result = satisfied ? null : take(results);
    if (result == null) {
      return null;
    }
    byte[] bytes = result.value();
    ReadReply reply = ReadReply.decode(bytes);
    inspector.accept(reply);
    satisfied = reply.satisfied();
    if (!satisfied && bytes.length >= READ_AHEAD_BYTES) {
      ResultScanner scanner = results;
      ahead = set.workers().start(() -> Optional.ofNullable(scanner.next()));
    }
    return reply;
  }

  @Override
  public void close() throws IOException {
    if (results != null) {
      ResultScanner scanner = results;
      // A scanner is for one thread, so the call under way must end first. Nobody wants its reply.
      if (ahead != null) {
        IOUtils.closeQuietly(() -> take(scanner), unwanted -> {});
      }
      scanner.close();
    }
    if (table != null) {
      table.close();
    }
  }

  private @Nullable Result take(ResultScanner scanner) throws IOException {
    Future<Optional<Result>> started = ahead;
    ahead = null;
    try {
      return started == null ? scanner.next() : Workers.await(started).orElse(null);
    } catch (DoNotRetryIOException refusal) {
      OlderServer.check(name, refusal);
      throw refusal;
    }
  }
}
