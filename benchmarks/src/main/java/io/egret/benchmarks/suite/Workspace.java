package io.egret.benchmarks.suite;

import io.egret.benchmarks.data.DataSet;
import io.egret.benchmarks.engine.Egret;
import io.egret.benchmarks.engine.Engine;
import io.egret.benchmarks.engine.Engine.LoadCost;
import io.egret.benchmarks.harness.Bench;
import io.egret.benchmarks.query.EngineKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/**
 * The folder for one size of data: the generated files, the engines' databases, and a record of
 * each finished load, by which a later run reuses it. Closing stops the store.
 */
final class Workspace implements AutoCloseable {
  final Bench bench;
  final int events;
  final Options options;
  final Stopwatch stopwatch;
  final Egret egret;
  private final Path loaded;
  private final Set<Path> reloaded = new HashSet<>();

  Workspace(Bench bench, int events, Options options) throws IOException, SQLException {
    this.bench = bench;
    this.events = events;
    this.options = options;
    this.stopwatch = new Stopwatch(options.round);
    this.loaded = Files.createDirectories(bench.folder().resolve("loaded"));
    // A store that an interrupted run has left may be running older code.
    bench.egret("", "stop");
    this.egret = new Egret(bench, options.keyBySensor);
  }

  /** Loads the data set unless an earlier run has, and returns what that load took. */
  LoadCost ensureLoaded(Engine engine, DataSet data) throws Exception {
    boolean keyed = engine.dialect() == EngineKind.EGRET && egret.isKeyed(data);
    return once(
        engine.dialect(), data.name(), keyed ? "keyed" : "default", () -> engine.load(data));
  }

  /** A load is reused only if it was of the same variant. */
  LoadCost once(EngineKind engine, String table, String variant, Callable<LoadCost> load)
      throws Exception {
    Path record = recordOf(engine, table);
    boolean outdated = engine == EngineKind.EGRET && options.reload && reloaded.add(record);
    if (!outdated && Files.exists(record)) {
      List<String> lines = Files.readAllLines(record);
      if (lines.size() == 3 && lines.get(0).equals(variant)) {
        return new LoadCost(Double.parseDouble(lines.get(1)), Long.parseLong(lines.get(2)));
      }
    }
    Files.deleteIfExists(record);
    System.err.println("Loading " + table + " into " + engine.title());
    LoadCost cost = load.call();
    Files.write(
        record, List.of(variant, Double.toString(cost.seconds()), Long.toString(cost.bytes())));
    return cost;
  }

  /** Makes the next run load a table again. */
  void forget(EngineKind engine, String table) throws IOException {
    Files.deleteIfExists(recordOf(engine, table));
  }

  private Path recordOf(EngineKind engine, String table) {
    return loaded.resolve(engine.key() + "-" + table);
  }

  @Override
  public void close() throws IOException, SQLException {
    try {
      egret.close();
    } finally {
      bench.egret("", "stop");
    }
  }
}
