package io.egret.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one engine did on one size of data. */
final class Scores {
  final Map<Work, Timing> times = new EnumMap<>(Work.class);
  final Map<Work, Work.Answer> answers = new EnumMap<>(Work.class);
  final Map<Job, Timing> jobs = new EnumMap<>(Job.class);
  long logBytes;

  private final String name;
  private final Stopwatch stopwatch;

  /** What is timed but gives no rows. */
  enum Job {
    LOAD,
    BULK_LOAD,
    UPDATE
  }

  Scores(String name, Stopwatch stopwatch) {
    this.name = name;
    this.stopwatch = stopwatch;
  }

  void measure(java.sql.Connection connection, Map<Work, String> queries) throws Exception {
    for (Map.Entry<Work, String> query : new TreeMap<>(queries).entrySet()) {
      Work work = query.getKey();
      String sql = Work.filledIn(query.getValue());
      times.put(work, stopwatch.warm(() -> answers.put(work, work.run(connection, sql))));
      System.err.println(name + ": " + work.title + ": " + times.get(work) + " ms");
    }
  }

  void time(Job job, Timing.Run run) throws Exception {
    record(job, Timing.once(run));
  }

  /** For a job that is short enough to repeat, each time after some untimed preparation. */
  void timeThrice(Job job, Timing.Run prepare, Timing.Run run) throws Exception {
    List<Double> millis = new ArrayList<>();
    while (millis.size() < 3) {
      prepare.run();
      millis.add(Timing.once(run).median());
    }
    record(job, Timing.of(millis));
  }

  double of(Work work) {
    return requireNonNull(times.get(work)).median();
  }

  double of(Job job) {
    return requireNonNull(jobs.get(job)).median();
  }

  private void record(Job job, Timing timing) {
    jobs.put(job, timing);
    System.err.println(name + ": " + job + ": " + timing + " ms");
  }

  static void execute(java.sql.Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
