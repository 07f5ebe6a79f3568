package io.egret.cli;

import io.egret.cli.embedded.StoreProcess;
import io.egret.cli.folder.DataFolder;
import io.egret.jdbc.EgretDriver;
import io.egret.server.SiteFiles;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.ipc.ClientEventLoop;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * The options that all subcommands share, and the connections to the store that they select: the
 * embedded one or a real cluster.
 */
final class Target {
  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show Hadoop's log and stack traces.")
  boolean verbose;

  @Option(
      names = "--cluster",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "A real cluster's configuration folder (default: EGRET_CLUSTER).")
  private @Nullable Path cluster;

  private @Nullable SiteFiles site;
  private @Nullable StoreWatch watch;
  private boolean usesServices;
  private volatile boolean outlivesStore;

  static String jdbcUrl(ZoneId zone) {
    return "jdbc:egret:;timesAsText=true;zone=" + zone.getId();
  }

  /** A URI for a path, which is local unless it names a file system. */
  static String locationOf(String path) {
    return path.matches("[A-Za-z][\\w+.-]*:/.*")
        ? path
        : "file://" + Path.of(path).toAbsolutePath();
  }

  static StoredSet requireSet(Store store, String name) throws IOException {
    return store.find(name).orElseThrow(() -> new IOException("There is no EventSet " + name));
  }

  /** The sets of these names or, without any, all that the user may read. */
  static List<StoredSet> sets(Store store, List<String> names) throws IOException {
    List<StoredSet> sets = new ArrayList<>();
    for (String name : names) {
      sets.add(requireSet(store, name));
    }
    return names.isEmpty() ? store.sets() : sets;
  }

  /** The real cluster's configuration folder; empty for the embedded store. */
  Optional<Path> cluster() {
    return Optional.ofNullable(cluster).or(() -> fromEnvironment("EGRET_CLUSTER"));
  }

  /** The embedded store, for a command that means nothing on a real cluster. */
  StoreProcess embedded() throws IOException {
    if (cluster().isPresent()) {
      throw new IOException("This controls the embedded store, but a real cluster is configured");
    }
    return new StoreProcess(dataFolder());
  }

  DataFolder dataFolder() {
    Path home = fromEnvironment("HOME").orElse(Path.of(System.getProperty("user.home")));
    return new DataFolder(
        fromEnvironment("EGRET_DATA").orElse(home.resolve(".egret")).toAbsolutePath().normalize());
  }

  Path configurationFolder() {
    return cluster().orElse(dataFolder().configurationFolder()).toAbsolutePath();
  }

  /** The cluster's configuration. Starts the embedded store if that is the cluster. */
  Configuration configuration(PrintWriter messages) throws IOException {
    if (site == null && cluster().isEmpty()) {
      startEmbedded(messages).onDeath(death -> reportDeath(death, messages));
      site = SiteFiles.install(dataFolder().configurationFolder());
    }
    return fileSystems();
  }

  /** The URL of the embedded store's query server. Starts the store if need be. */
  String thinUrl(PrintWriter messages) throws IOException {
    usesServices = true;
    return startEmbedded(messages).store().endpoints().commandUrl();
  }

  /** Makes a command that runs until it is stopped wait for a dead store, rather than fail. */
  void outliveStore() {
    outlivesStore = true;
  }

  /** The death of the embedded store or of its services, if that is why the command has failed. */
  Optional<String> death() throws IOException {
    return watch == null ? Optional.empty() : watch.explain(usesServices);
  }

  /** A configuration that is enough for reading files. It starts nothing. */
  Configuration fileSystems() throws IOException {
    if (site == null && cluster().isPresent()) {
      site = SiteFiles.install(cluster().get());
    }
    return site == null ? HBaseConfiguration.create() : site.getConfiguration();
  }

  Store store(PrintWriter messages) throws IOException {
    return Store.connect(configuration(messages));
  }

  Connection jdbc(PrintWriter messages, ZoneId zone) throws IOException, SQLException {
    configuration(messages);
    return Objects.requireNonNull(new EgretDriver().connect(jdbcUrl(zone), new Properties()));
  }

  /** Lets the process exit at once. Call it when the command has ended. */
  void disconnect() {
    if (site != null) {
      ClientEventLoop.stop();
    }
  }

  private StoreWatch startEmbedded(PrintWriter messages) throws IOException {
    watch = new StoreWatch(embedded(), embedded().start(messages));
    return watch;
  }

  private void reportDeath(String death, PrintWriter messages) {
    messages.println((outlivesStore ? "warning: " : "error: ") + death);
    if (!outlivesStore) {
      // An orderly exit would wait for calls to the dead store.
      Runtime.getRuntime().halt(ExitCode.SOFTWARE);
    }
  }

  private static Optional<Path> fromEnvironment(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of);
  }
}
