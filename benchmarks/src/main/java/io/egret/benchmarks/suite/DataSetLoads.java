package io.egret.benchmarks.suite;

import io.egret.benchmarks.data.DataSet;
import io.egret.benchmarks.engine.Engine;
import io.egret.benchmarks.engine.Engine.LoadCost;
import io.egret.benchmarks.harness.Bench;
import io.egret.benchmarks.query.BenchmarkQuery;
import io.egret.benchmarks.query.EngineKind;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives each engine the data sets that its queries read, and prints their load times and sizes. */
record DataSetLoads(Workspace workspace, Verdicts verdicts) {
  private record Bound(double must, double aim) {}

  /** The size for which the bounds are set. A smaller load is mostly its start and the JIT. */
  private static final int BOUNDED_EVENTS = 10_000_000;

  private static final Map<String, Bound> BOUNDS =
      Map.of("web", new Bound(1.5, 0.7), "app", new Bound(3, 1.5), "sensors", new Bound(5, 2));

  void run(List<Engine> engines, List<BenchmarkQuery> queries) throws Exception {
    Markdown.header(
        List.of(
            "Data set",
            "File, MB",
            "Egret, s",
            "Egret, MB/s",
            "DuckDB, s",
            "Egret, MB",
            "DuckDB, MB",
            "Egret / DuckDB, bytes"));
    long egretBytes = 0;
    long duckDbBytes = 0;
    boolean complete = true;
    for (DataSet data : DataSet.all(workspace.events)) {
      Map<EngineKind, LoadCost> costs = new EnumMap<>(EngineKind.class);
      for (Engine engine : engines) {
        if (queries.stream()
            .anyMatch(
                query -> query.reads(data.name()) && !query.formsIn(engine.dialect()).isEmpty())) {
          costs.put(engine.dialect(), workspace.ensureLoaded(engine, data));
        }
      }
      LoadCost egret = costs.get(EngineKind.EGRET);
      LoadCost duckDb = costs.get(EngineKind.DUCKDB);
      if (egret != null) {
        print(data, egret, Optional.ofNullable(duckDb));
        Bound bound = BOUNDS.get(data.name());
        if (bound != null && duckDb != null && workspace.events >= BOUNDED_EVENTS) {
          verdicts.atMost(
              "Load of " + data.name(),
              "Egret / DuckDB",
              egret.seconds() / duckDb.seconds(),
              bound.must(),
              bound.aim());
        }
      }
      if (egret != null && duckDb != null) {
        egretBytes += egret.bytes();
        duckDbBytes += duckDb.bytes();
      } else {
        complete = false;
      }
    }
    Bench.report("");
    if (complete) {
      verdicts.atMost(
          "Bytes on disk, of all data sets",
          "Egret / DuckDB",
          (double) egretBytes / (double) duckDbBytes,
          0.6,
          0.4);
    }
  }

  private void print(DataSet data, LoadCost egret, Optional<LoadCost> duckDb) throws IOException {
    long fileBytes = Files.size(data.fileIn(workspace.bench.folder().resolve("files")));
    Markdown.row(
        List.of(
            data.name(),
            megabytes(fileBytes),
            Timing.rounded(egret.seconds()),
            megabytes((long) ((double) fileBytes / egret.seconds())),
            duckDb.map(cost -> Timing.rounded(cost.seconds())).orElse(""),
            megabytes(egret.bytes()),
            duckDb.map(cost -> megabytes(cost.bytes())).orElse(""),
            duckDb
                .filter(cost -> cost.bytes() > 0)
                .map(cost -> Timing.rounded((double) egret.bytes() / (double) cost.bytes()))
                .orElse("")));
  }

  private static String megabytes(long bytes) {
    return Timing.rounded(bytes / 1e6);
  }
}
