package io.egret.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Event;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Series over so many blocks that a region server works on several segments of them at once. */
class LongSeriesIT {
  private static final int SENSORS = 700;
  private static final int READINGS = 600;

  @Test
  void noStepIsLostOrDoubledBetweenSegments() throws SQLException, IOException {
    try (Client sql = new Client()) {
      try (EventWriter writer =
          TestDriver.store()
              .create(sql.expand("$meters"), EventSetOptions.DEFAULT.withSaltBuckets(1))
              .writer()) {
        for (long reading = 0; reading < READINGS; reading++) {
          for (int sensor = 0; sensor < SENSORS; sensor++) {
            writer.write(
                Event.at(reading * SENSORS + sensor)
                    .host("h")
                    .field("sensor", "s" + sensor)
                    .field("v", Long.toString(reading * reading))
                    .build());
          }
        }
      }
      String query =
          "SELECT count(d), sum(d), min(d), max(d) FROM (SELECT delta(v) OVER (PARTITION BY sensor) AS d FROM $meters)";
      long last = READINGS - 1;

      assertThat(sql.explain(query)).contains("server series: ");
      sql.gives(query, "%d,%d,1,%d".formatted(SENSORS * last, SENSORS * last * last, 2 * last - 1));
    }
  }
}
