package io.egret.cli;

import java.util.List;

/** What the demo asks of its data. */
final class DemoQueries {
  record Query(String title, String sql) {}

  static final List<Query> ALL =
      List.of(
          new Query(
              "Requests per day", "SELECT count(*) AS requests FROM demo_web GROUP BY time(1d)"),
          new Query(
              "When did the server answer 503?",
              """
              SELECT count(*) AS failures FROM demo_web
              WHERE _message LIKE '%" 503 %' GROUP BY time(15m)"""),
          new Query(
              "The newest events",
              "SELECT _time, _message FROM demo_web ORDER BY _time DESC LIMIT 3"),
          new Query(
              "Nobody declared these fields, and humidity came only on the last day",
              """
              SELECT room, round(avg(celsius), 1) AS mean, max(celsius) AS peak, last(humidity) AS humidity
              FROM demo_rooms GROUP BY time(1d), room"""));

  private DemoQueries() {}
}
