package io.egret.benchmarks.suite;

import io.egret.benchmarks.Bench;
import io.egret.event.Layout;
import io.egret.time.Micros;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The figures that have no bound. */
record Extras(Bench bench, Data data, Stopwatch stopwatch) {
  private static final List<Work> SHAPES =
      List.of(Work.SENSOR_ROLLUP, Work.NEWEST, Work.ONE_KEY, Work.DELTA);
  private static final Pattern HEAP_AFTER_GC = Pattern.compile("Pause .*->(\\d+)M\\(");

  void print(OnEgret egret, Scores whole) throws Exception {
    layouts(egret);
    rates(whole);
    manyKeys(egret);
    duringALoad(egret);
    commandLine();
    afterARestart();
  }

  private void layouts(OnEgret egret) throws Exception {
    Bench.report("\n| Layout by hint, ms | TK | KT | PKT |\n|---|---|---|---|");
    for (Work work : SHAPES) {
      StringBuilder line = new StringBuilder("| " + work.title + " |");
      for (Layout layout : Layout.values()) {
        String sql =
            OnEgret.query(work, "").replace("SELECT", "SELECT /*+ LAYOUT(" + layout + ") */");
        line.append(' ')
            .append(Timing.rounded(stopwatch.warm(() -> work.run(egret.sql, sql)).median()))
            .append(" |");
      }
      Bench.report("%s", line);
    }
    Bench.report("");
  }

  private void manyKeys(OnEgret egret) throws Exception {
    int keys = data.events() / 10;
    Timing load =
        Timing.once(
            () ->
                egret.fill(
                    "sensors_many", sink -> Data.readings(keys, 3, sink), Layout.PKT, Layout.TK));
    Bench.report(
        "- %d keys with three readings each, in PKT and TK: written and packed in %s ms",
        keys, load);
    for (Work work : List.of(Work.ONE_KEY, Work.NEWEST, Work.SENSOR_ROLLUP)) {
      Bench.report(
          "  - %s: %s ms",
          work.title, stopwatch.warm(() -> work.run(egret.sql, OnEgret.query(work, "_many"))));
    }
  }

  private void duringALoad(OnEgret egret) throws Exception {
    Process load =
        bench.launch(
            "", "load", "live", data.fifth().logs().toString(), "--host-from-path", "(web\\d)");
    Map<Work, List<Double>> millis =
        new EnumMap<>(Map.of(Work.LOG_ROLLUP, new ArrayList<>(), Work.ONE_KEY, new ArrayList<>()));
    do {
      for (Map.Entry<Work, List<Double>> work : millis.entrySet()) {
        work.getValue()
            .add(
                Timing.once(() -> work.getKey().run(egret.sql, OnEgret.query(work.getKey(), "")))
                    .median());
      }
    } while (!load.waitFor(200, TimeUnit.MILLISECONDS));
    millis.forEach(
        (work, times) ->
            Bench.report("- %s, while `egret load` runs: %s ms", work.title, Timing.of(times)));
  }

  private void rates(Scores egret) throws Exception {
    double megabytes = data.logMegabytes();
    Bench.report(
        "- %.0f MB of log text: loaded at %.0f MB/s, extracted at %.0f MB/s, searched at %.0f MB/s",
        megabytes,
        megabytes * 1e3 / egret.of(Scores.Job.LOAD),
        megabytes * 1e3 / egret.of(Work.EXTRACTED),
        megabytes * 1e3 / egret.of(Work.RARE_TERM));
    long[] memory = new Random(1).longs(32 << 20).toArray();
    double bandwidth =
        memory.length
            * 8e-6
            / stopwatch.warm(() -> memory[0] = Arrays.stream(memory).parallel().sum()).median();
    double rollup = data.events() * 16e-6 / egret.of(Work.LOG_ROLLUP);
    Bench.report(
        "- The log's roll-up passes %.1f GB/s of decoded times and values; summing an array of longs passes %.1f GB/s",
        rollup, bandwidth);
  }

  private void commandLine() throws Exception {
    String sql = "SELECT count(*) FROM web WHERE _time < " + (Data.HOUR + Micros.PER_SECOND);
    Bench.report(
        "- `egret sql` takes %s ms for a small query, and %s ms with `--direct`",
        stopwatch.warm(() -> bench.egret("", "sql", sql)),
        stopwatch.warm(() -> bench.egret("", "sql", "--direct", sql)));
  }

  /** The system's page cache stays warm, since only root could empty it. */
  private void afterARestart() throws Exception {
    int peak =
        HEAP_AFTER_GC
            .matcher(Files.readString(bench.folder().resolve("store/logs/gc.log")))
            .results()
            .mapToInt(gc -> Integer.parseInt(gc.group(1)))
            .max()
            .orElseThrow();
    Bench.report(
        "- The store's heap peaked at %d MB after a collection, HBase's block cache and memstores included",
        peak);
    bench.egret("", "stop");
    try (java.sql.Connection sql = bench.jdbc()) {
      for (Work work : List.of(Work.LOG_ROLLUP, Work.RARE_TERM, Work.ONE_KEY)) {
        Bench.report(
            "- %s, the first time after a restart: %s ms",
            work.title, Timing.once(() -> work.run(sql, OnEgret.query(work, ""))));
      }
    }
  }
}
