package io.egret.benchmarks.suite;

import io.egret.event.Layout;
import io.egret.region.read.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Small reads, before and after history or keys grow tenfold. */
final class Growth {
  private static final int FEWEST_TICKS = 360;
  private static final int TURNS = 2_000;
  private static final String HOUR_ROLLUP =
      "SELECT epoch_us(_time), count(*), avg(v), _time FROM sensors# WHERE %s _time BETWEEN $hour GROUP BY time(5m)";

  private Growth() {}

  static void measure(OnEgret egret, Data data, Verdicts verdicts) throws Exception {
    int ticks = Math.max(FEWEST_TICKS, data.events() / Data.SENSORS / 10);
    int sensors = Data.SENSORS;
    fill(egret, "_small", sensors / 10, ticks * 10);
    fill(egret, "_short", sensors, ticks);
    fill(egret, "_large", sensors, ticks * 10);
    // Over all keys, tenfold keys would be tenfold events.
    compare(egret, "_short", "history", "", verdicts);
    compare(egret, "_small", "keys", "_key = '$sensor' AND", verdicts);
  }

  private static void fill(OnEgret egret, String suffix, int sensors, int ticks) throws Exception {
    egret.fill(
        "sensors" + suffix, sink -> Data.readings(sensors, ticks, sink), Layout.TK, Layout.KT);
  }

  private static void compare(
      OnEgret egret, String smaller, String grown, String ofKey, Verdicts verdicts)
      throws Exception {
    Map<Work, String> queries =
        new EnumMap<>(Map.of(Work.SENSOR_ROLLUP, HOUR_ROLLUP.formatted(ofKey)));
    Stream.of(Work.NEWEST, Work.ONE_KEY)
        .forEach(work -> queries.put(work, OnEgret.QUERIES.get(work)));
    for (Map.Entry<Work, String> query : queries.entrySet()) {
      Work work = query.getKey();
      List<Double> before = new ArrayList<>();
      List<Double> after = new ArrayList<>();
      // In turns, so that both meet the same JIT and the same noise.
      Deadline end = Deadline.after(Duration.ofSeconds(5));
      for (int turn = 0; turn < TURNS && !end.hasPassed(); turn++) {
        before.add(
            Timing.once(
                    () ->
                        work.run(egret.sql, Work.filledIn(query.getValue().replace("#", smaller))))
                .median());
        after.add(
            Timing.once(
                    () ->
                        work.run(egret.sql, Work.filledIn(query.getValue().replace("#", "_large"))))
                .median());
      }
      String title = work == Work.SENSOR_ROLLUP ? "Sensors: a fixed hour's roll-up" : work.title;
      verdicts.atMost(
          title,
          "tenfold " + grown + " / before",
          Timing.of(after).median() / Timing.of(before).median(),
          1.3,
          1.1);
    }
  }
}
