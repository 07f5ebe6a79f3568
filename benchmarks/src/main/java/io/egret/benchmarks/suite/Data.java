package io.egret.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import io.egret.benchmarks.AccessLog;
import io.egret.time.Micros;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/** The seeded data: an access log of eight hosts, and readings of sensors with their prices. */
record Data(Path folder, int events) {
  static final int SENSORS = 1_000;
  static final int HOSTS = 8;

  /** In one line of the log, in the middle. */
  static final String RARE_TERM = "xylophone";

  /** Every set of readings has this hour, and this sensor. */
  static final long HOUR = AccessLog.START;

  static final String SENSOR = "s42";

  private static final long READING_MICROS = 10 * Micros.PER_SECOND;
  private static final int READINGS_PER_PRICE = 10;

  /** Takes the parts of one point. */
  interface Points {
    void add(long time, String sensor, String value) throws Exception;
  }

  /** Takes a request and its line. */
  interface Requests {
    void add(long number, AccessLog.Request request, String line) throws Exception;
  }

  Data fifth() {
    return new Data(folder, events / 5);
  }

  void requests(Requests sink) throws Exception {
    AccessLog log = new AccessLog(1);
    for (long number = 0; number < events; number++) {
      AccessLog.Request request = log.next();
      sink.add(
          number,
          request,
          number == events / 2
              ? request.line().replace(request.path(), "/" + RARE_TERM)
              : request.line());
    }
  }

  /** A folder with a file for each host. */
  Path logs() throws Exception {
    Path logs = folder.resolve("logs" + events);
    if (!Files.exists(logs)) {
      Files.createDirectories(logs);
      Map<String, Writer> files = new HashMap<>();
      for (int host = 0; host < HOSTS; host++) {
        files.put("web" + host, Files.newBufferedWriter(logs.resolve("web" + host + ".log")));
      }
      requests(
          (number, request, line) ->
              requireNonNull(files.get(request.host())).append(line).append('\n'));
      org.apache.commons.io.IOUtils.close(files.values().toArray(Writer[]::new));
    }
    return logs;
  }

  double logMegabytes() throws Exception {
    return FileUtils.sizeOfDirectory(logs().toFile()) / 1e6;
  }

  void readings(Points sink) throws Exception {
    readings(SENSORS, events / SENSORS, sink);
  }

  /** Each sensor wanders, and reports every ten seconds at a moment of its own. */
  static void readings(int sensors, int ticks, Points sink) throws Exception {
    Random random = new Random(2);
    List<String> names = IntStream.range(0, sensors).mapToObj(sensor -> "s" + sensor).toList();
    int[] hundredths = random.ints(sensors, 1_000, 9_000).toArray();
    for (int tick = 0; tick < ticks; tick++) {
      for (int sensor = 0; sensor < sensors; sensor++) {
        hundredths[sensor] += random.nextInt(-15, 16);
        long time = HOUR + tick * READING_MICROS + sensor * (READING_MICROS / sensors);
        sink.add(time, names.get(sensor), BigDecimal.valueOf(hundredths[sensor], 2).toString());
      }
    }
  }

  void prices(Points sink) throws Exception {
    Random random = new Random(3);
    for (int tick = 0; tick < events / SENSORS; tick += READINGS_PER_PRICE) {
      for (int sensor = 0; sensor < SENSORS; sensor++) {
        sink.add(
            HOUR + tick * READING_MICROS + sensor,
            "s" + sensor,
            BigDecimal.valueOf(random.nextInt(10, 60), 2).toString());
      }
    }
  }
}
