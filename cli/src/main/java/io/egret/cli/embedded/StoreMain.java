package io.egret.cli.embedded;

import io.egret.store.Causes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.cli.Logging;
import io.egret.ingest.http.IngestServer;
import io.egret.store.Store;
import io.egret.store.catalog.PhoenixTables;
import io.egret.udf.Functions;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.hadoop.fs.FileUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The store's process. It runs until SIGTERM, or until HBase gives up. */
public final class StoreMain {
  private static final Logger LOG = LoggerFactory.getLogger(StoreMain.class);

  private static final int FIRST_ZOOKEEPER_PORT = 8767;
  private static final int FIRST_HTTP_PORT = 8766;

  /** A command that looks for the store holds the lock for an instant. */
  private static final int LOCK_TRIES = 20;

  private StoreMain() {}

  public static void main(String[] arguments) {
    DataFolder folder = new DataFolder(Path.of(arguments[0]));
    try (FileChannel lock = DataFolder.openLock(folder.storeLock())) {
      acquire(lock, folder);
      Logging.toFile(folder.log());
      serve(folder, lock);
    } catch (IOException | SQLException | InterruptedException | RuntimeException e) {
      LOG.error("The store failed", e);
      System.err.println(Causes.describe(e));
    }
    // HBase leaves threads behind that would keep the process, and so the lock.
    Runtime.getRuntime().halt(0);
  }

  private static void acquire(FileChannel lock, DataFolder folder)
      throws IOException, InterruptedException {
    for (int tries = 1; lock.tryLock() == null; tries++) {
      if (tries == LOCK_TRIES) {
        throw new IOException("Another store is running in " + folder.root());
      }
      Thread.sleep(50);
    }
    lock.truncate(0);
  }

  private static void serve(DataFolder folder, FileChannel lock)
      throws IOException, SQLException, InterruptedException {
    // ZooKeeper's files are here too: without them, no session of a killed store has to time out.
    FileUtil.fullyDelete(folder.scratch().toFile());
    Files.createDirectories(folder.scratch());
    RunningStore last =
        RunningStore.lastIn(folder)
            .orElse(new RunningStore(0, FIRST_ZOOKEEPER_PORT, FIRST_HTTP_PORT));
    // In a container, this process may well have the id of the last.
    last.withdrawn().announceIn(folder);
    long pid = ProcessHandle.current().pid();
    lock.write(ByteBuffer.wrap(Long.toString(pid).getBytes(UTF_8)));

    LocalHBase hbase = LocalHBase.start(folder, last.zooKeeperPort());
    // The first connection creates Phoenix's own tables, so no command has to wait or race for
    // that.
    try (Connection phoenix = new PhoenixTables(hbase.configuration()).connect()) {
      Functions.register(phoenix);
    }
    IngestServer http = listen(Store.connect(hbase.configuration()), last.httpPort());
    RunningStore running = new RunningStore(pid, hbase.zooKeeperPort(), http.port());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(folder, running, http, hbase)));
    running.announceIn(folder);
    hbase.awaitEnd();
  }

  private static IngestServer listen(Store store, int preferredPort) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try {
      return IngestServer.start(store, new InetSocketAddress(loopback, preferredPort));
    } catch (BindException taken) {
      return IngestServer.start(store, new InetSocketAddress(loopback, 0));
    }
  }

  private static void stop(
      DataFolder folder, RunningStore running, IngestServer http, LocalHBase hbase) {
    try {
      running.withdrawn().announceIn(folder);
      http.close();
      hbase.stop();
    } catch (IOException e) {
      LOG.error("The store did not stop cleanly; its next start will recover it", e);
    }
  }
}

