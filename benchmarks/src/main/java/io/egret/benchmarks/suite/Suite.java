package io.egret.benchmarks.suite;

import io.egret.benchmarks.Bench;
import io.egret.benchmarks.Benchmark;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs every engine, and prints the times and the bounds in Markdown. Phoenix gets a fifth. */
public record Suite(int events, Duration round, boolean withExtras) implements Benchmark {
  public static final Suite FULL = new Suite(10_000_000, Duration.ofSeconds(2), true);
  public static final Suite QUICK = new Suite(1_000_000, Duration.ofSeconds(1), false);

  private static final Set<Work> ROLLUPS =
      EnumSet.range(Work.LOG_ROLLUP, Work.SENSOR_ROLLUP_BY_KEY);
  private static final Set<Work> LOOK_UPS = EnumSet.of(Work.NEWEST, Work.ONE_KEY);

  @Override
  public boolean run(Bench bench) throws Exception {
    Data data = new Data(Files.createDirectories(bench.folder().resolve("data")), events);
    Stopwatch stopwatch = new Stopwatch(round);
    Scores duck = OnDuckDb.run(data, stopwatch);
    Scores quest = OnQuestDb.run(data, stopwatch);
    Verdicts verdicts = new Verdicts();
    try (OnEgret egret = new OnEgret(bench)) {
      Scores whole = egret.run(data, "", EnumSet.allOf(Work.class), stopwatch);
      Scores fifth =
          egret.run(
              data.fifth(),
              "_fifth",
              Stream.concat(ROLLUPS.stream(), LOOK_UPS.stream()).collect(Collectors.toSet()),
              stopwatch);
      egret.runJobs(data.fifth(), fifth);
      OnPhoenix.Outcome phoenix = OnPhoenix.run(bench, data.fifth(), stopwatch);
      printTimes(egret, List.of(whole, duck, quest, fifth, phoenix.fitting(), phoenix.unfitting()));
      Bench.report("\nA plain HBase get takes %s ms.\n", phoenix.get());
      verdicts.sameAnswers(whole, "DuckDB", duck);
      verdicts.sameAnswers(whole, "QuestDB", quest);
      judgeBesidePeers(verdicts, whole, duck, quest);
      judgeBesidePhoenix(verdicts, fifth, phoenix);
      Growth.measure(egret, data, verdicts);
      boolean held = verdicts.print();
      if (withExtras) {
        new Extras(bench, data, stopwatch).print(egret, whole);
      }
      return held;
    }
  }

  private static void printTimes(OnEgret egret, List<Scores> engines) throws SQLException {
    Bench.report(
        "| Milliseconds | Layout | Egret | DuckDB | QuestDB | Egret, a fifth | Phoenix, a fifth | with the other key |");
    Bench.report("|---|---|---|---|---|---|---|---|");
    for (Work work : Work.values()) {
      printRow(
          work.title,
          egret.layoutOf(OnEgret.query(work, "")),
          engines.stream().map(engine -> engine.times.get(work)));
    }
    for (Scores.Job job : Scores.Job.values()) {
      printRow(
          "Log: " + job.name().toLowerCase(Locale.ROOT).replace('_', ' '),
          "PKT",
          engines.stream().map(engine -> engine.jobs.get(job)));
    }
    printRow(
        "Log: MB on disk",
        "PKT",
        engines.stream()
            .map(engine -> engine.logBytes == 0 ? "" : Timing.rounded(engine.logBytes / 1e6)));
  }

  private static void printRow(String title, String layout, Stream<?> cells) {
    Bench.report(
        "| %s | %s | %s |",
        title,
        layout,
        cells.map(cell -> Objects.toString(cell, "")).collect(Collectors.joining(" | ")));
  }

  private static void judgeBesidePeers(Verdicts verdicts, Scores egret, Scores duck, Scores quest) {
    for (Work work : ROLLUPS) {
      verdicts.atMost(
          work.title,
          "Egret / the faster peer",
          egret.of(work) / Math.min(duck.of(work), quest.of(work)),
          2,
          1);
    }
    verdicts.atLeast(
        Work.EXTRACTED.title,
        "DuckDB / Egret",
        duck.of(Work.EXTRACTED) / egret.of(Work.EXTRACTED),
        1,
        2);
    verdicts.atLeast(
        Work.RARE_TERM.title,
        "DuckDB / Egret",
        duck.of(Work.RARE_TERM) / egret.of(Work.RARE_TERM),
        5,
        20);
    for (Work work : List.of(Work.DELTA, Work.TIME_JOIN)) {
      verdicts.atMost(work.title, "Egret / DuckDB", egret.of(work) / duck.of(work), 3, 1);
    }
    verdicts.atMost(
        "Log: bytes on disk",
        "Egret / DuckDB",
        (double) egret.logBytes / (double) duck.logBytes,
        0.6,
        0.4);
  }

  private static void judgeBesidePhoenix(
      Verdicts verdicts, Scores egret, OnPhoenix.Outcome outcome) {
    Scores phoenix = outcome.fitting();
    verdicts.sameAnswers(egret, "Phoenix", phoenix);
    verdicts.sameAnswers(egret, "Phoenix with the other key", outcome.unfitting());
    for (Work work : ROLLUPS) {
      verdicts.atLeast(work.title, "Phoenix / Egret", phoenix.of(work) / egret.of(work), 100, 0);
    }
    for (Work work : LOOK_UPS) {
      verdicts.atLeast(
          work.title,
          "Phoenix with the other key / Egret",
          outcome.unfitting().of(work) / egret.of(work),
          100,
          0);
      verdicts.atMost(work.title, "Egret / Phoenix", egret.of(work) / phoenix.of(work), 3, 0);
    }
    verdicts.atLeast(
        "Log: load",
        "Phoenix / Egret",
        phoenix.of(Scores.Job.LOAD) / egret.of(Scores.Job.LOAD),
        20,
        0);
    verdicts.atLeast(
        "Log: bulk load",
        "Phoenix / Egret",
        phoenix.of(Scores.Job.BULK_LOAD) / egret.of(Scores.Job.BULK_LOAD),
        5,
        10);
    verdicts.atLeast(
        "Log: update",
        "Phoenix / Egret",
        phoenix.of(Scores.Job.UPDATE) / egret.of(Scores.Job.UPDATE),
        20,
        50);
  }
}
