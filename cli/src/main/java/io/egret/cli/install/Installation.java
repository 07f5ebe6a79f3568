package io.egret.cli.install;

import static java.util.Objects.requireNonNull;

import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.eventsets.Read;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.catalog.ClusterCatalog;
import io.egret.store.catalog.PhoenixTables;
import io.egret.udf.Functions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Installs or upgrades. Every step is safe to repeat.
 *
 * <p>The jar's name holds a hash of its bytes, since a region server keeps the classes of a path
 * for as long as it lives. The old jar goes last, when no table names it any more.
 */
public record Installation(
    org.apache.hadoop.hbase.client.Connection hbase, Consumer<String> steps) {
  /** Where Phoenix's servers look for functions. */
  static final String JARS_FOLDER = "hbase.dynamic.jars.dir";

  private static final String JAR_PREFIX = "egret-server-";
  private static final String TRIAL_SET = "egret_install_trial";

  public void install(java.nio.file.Path localJar) throws IOException, SQLException {
    Configuration configuration = hbase.getConfiguration();
    Path folder = new Path(configuration.get(JARS_FOLDER));
    FileSystem files = folder.getFileSystem(configuration);
    try (java.sql.Connection phoenix = connectToPhoenix(configuration)) {
      Path jar = upload(localJar, files, folder);
      steps.accept("server jar: " + jar);
      ClusterCatalog catalog = new ClusterCatalog(hbase);
      catalog.createIfMissing();
      tryOut(catalog, jar);
      steps.accept(
          "catalog:    " + ClusterCatalog.TABLE + "; a trial EventSet was written and read");
      steps.accept("upgraded:   " + pointTablesAt(jar) + " tables");
      for (FileStatus other :
          files.listStatus(
              folder,
              path ->
                  path.getName().startsWith(JAR_PREFIX) && !path.getName().equals(jar.getName()))) {
        files.delete(other.getPath(), false);
      }
      Functions.register(phoenix);
      steps.accept("functions:  registered in Phoenix");
    }
  }

  private static java.sql.Connection connectToPhoenix(Configuration configuration)
      throws IOException {
    try {
      return new PhoenixTables(configuration).connect();
    } catch (SQLException e) {
      throw new IOException(
          "Egret needs Phoenix 5.2's server jar on the masters and region servers", e);
    }
  }

  private static Path upload(java.nio.file.Path local, FileSystem files, Path folder)
      throws IOException {
    byte[] bytes = Files.readAllBytes(local);
    Path jar =
        files.makeQualified(
            new Path(folder, JAR_PREFIX + DigestUtils.sha256Hex(bytes).substring(0, 16) + ".jar"));
    if (!files.exists(jar)) {
      Path draft = jar.suffix(".draft");
      try (OutputStream out = files.create(draft)) {
        out.write(bytes);
      }
      files.setPermission(draft, new FsPermission("644"));
      if (!files.rename(draft, jar)) {
        throw new IOException("Cannot rename " + draft);
      }
    }
    return jar;
  }

  /** The master refuses a table whose coprocessor it cannot load, before any set depends on it. */
  private void tryOut(ClusterCatalog catalog, Path jar) throws IOException {
    Optional<String> before = catalog.serverJar();
    Store store = Store.on(hbase);
    catalog.setServerJar(jar.toString());
    try {
      store.drop(TRIAL_SET);
      StoredSet set = store.create(TRIAL_SET, EventSetOptions.DEFAULT.withSaltBuckets(1));
      try (EventWriter writer = set.writer()) {
        writer.write(Event.at(0).message("trial ".repeat(100)).build());
      }
      try (Cursor<Event> events = set.read(Read.oldestFirst())) {
        requireNonNull(events.next(), "the trial's event is gone");
      }
    } catch (IOException e) {
      if (before.isPresent()) {
        catalog.setServerJar(before.get());
      }
      throw new IOException(
          "The servers cannot run " + jar + "; they need Java 17 and Phoenix 5.2", e);
    } finally {
      store.drop(TRIAL_SET);
    }
  }

  private int pointTablesAt(Path jar) throws IOException {
    int changed = 0;
    for (StoredSet set : Store.on(hbase).sets()) {
      changed += set.admin().loadObserverFrom(jar.toString());
    }
    return changed;
  }
}
