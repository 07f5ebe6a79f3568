package io.egret.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.benchmarks.harness.AccessLog;
import io.egret.benchmarks.harness.Bench;
import io.egret.store.client.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Many small writes over HTTP, and small commands from start to end, each checkout on a new store.
 * The checkouts take turns, so that a change in the machine's speed affects them alike.
 */
record SmallWork(Workspace workspace, Verdicts verdicts) {
  private static final int CLIENTS = 20;
  private static final int LINES = 10;

  /** On two busy cores, the JIT needs a minute for both of a store's processes. */
  private static final Duration WARM_UP = Duration.ofSeconds(75);

  private static final Duration TURN = Duration.ofSeconds(5);
  private static final int TURNS = 5;
  private static final int FIRST_COMMANDS = 3;
  private static final int COMMANDS = 9;

  private interface Step {
    void takeOn(Subject subject) throws Exception;
  }

  /** A checkout's store, and what has been measured on it. */
  private static final class Subject {
    private final Bench bench;
    private final URL endpoint;
    private final Iterator<Path> files;
    private final List<AccessLog> clients = clientsFrom(CLIENTS);
    private final List<Double> rates = new ArrayList<>();
    private final List<Double> sqlMillis = new ArrayList<>();
    private final List<Double> loadMillis = new ArrayList<>();
    private long acknowledged;

    Subject(Bench bench) throws IOException {
      this.bench = bench;
      bench.egret("", "sql", "CREATE EVENTSET posts; CREATE EVENTSET files");
      this.endpoint = URI.create(bench.status("http").replace("SET", "posts")).toURL();
      this.files = smallFiles(bench.folder()).iterator();
    }

    /** The first runs of a command make its class data archive. */
    void warmUp() throws IOException {
      for (int run = 0; run < FIRST_COMMANDS; run++) {
        load();
        sql();
      }
      acknowledged += post(endpoint, WARM_UP, clientsFrom(0));
    }

    void timePosts() throws IOException {
      long start = System.nanoTime();
      long events = post(endpoint, TURN, clients);
      rates.add((double) events / Bench.secondsSince(start));
      acknowledged += events;
    }

    void timeLoad() throws Exception {
      loadMillis.add(Timing.once(this::load).median());
    }

    void timeSql() throws Exception {
      sqlMillis.add(Timing.once(this::sql).median());
    }

    void report(String title) throws IOException {
      String stored = bench.egret("", "sql", "--format", "csv", "SELECT count(*) FROM posts");
      if (!stored.strip().endsWith("\n" + acknowledged)) {
        throw new IOException(
            acknowledged + " events were acknowledged, but the set has " + stored);
      }
      Markdown.row(
          List.of(
              title,
              Timing.of(rates).toString(),
              Timing.of(sqlMillis).toString(),
              Timing.of(loadMillis).toString()));
    }

    private void load() throws IOException {
      bench.egret("", "load", "files", files.next().toString());
    }

    private void sql() throws IOException {
      bench.egret("", "sql", "SELECT count(*) FROM files");
    }
  }

  void run() throws Exception {
    Markdown.header(
        List.of("", "20 clients, events a second", "`egret sql`, ms", "`egret load`, ms"));
    Optional<Path> baseline = workspace.options.baseline;
    try (Bench own = Bench.in(workspace.bench.checkout());
        Bench other = baseline.isPresent() ? Bench.in(baseline.get()) : null) {
      Subject now = new Subject(own);
      Subject before = other == null ? null : new Subject(other);
      measure(before == null ? List.of(now) : List.of(now, before));
      now.report("This checkout");
      if (before != null) {
        before.report("Baseline");
        judge(now, before);
      }
    }
  }

  private static void measure(List<Subject> subjects) throws Exception {
    inTurns(subjects, 1, Subject::warmUp);
    inTurns(subjects, TURNS, Subject::timePosts);
    inTurns(subjects, COMMANDS, Subject::timeLoad);
    inTurns(subjects, COMMANDS, Subject::timeSql);
  }

  private static void inTurns(List<Subject> subjects, int turns, Step work) throws Exception {
    for (int turn = 0; turn < turns; turn++) {
      for (Subject subject : subjects) {
        work.takeOn(subject);
      }
    }
  }

  private void judge(Subject now, Subject before) {
    verdicts.atLeast(
        "20 clients with ten-line bodies",
        "events a second / baseline's",
        ratio(now.rates, before.rates),
        5,
        20);
    verdicts.atMost(
        "A small `egret sql`", "time / baseline's", ratio(now.sqlMillis, before.sqlMillis), 0.5, 0);
    verdicts.atMost(
        "A small `egret load`",
        "time / baseline's",
        ratio(now.loadMillis, before.loadMillis),
        0.5,
        0);
  }

  private static double ratio(List<Double> now, List<Double> before) {
    return Timing.of(now).median() / Timing.of(before).median();
  }

  private static List<AccessLog> clientsFrom(int firstSeed) {
    return IntStream.range(firstSeed, firstSeed + CLIENTS).mapToObj(AccessLog::new).toList();
  }

  private static List<Path> smallFiles(Path folder) throws IOException {
    AccessLog log = new AccessLog(1);
    List<Path> files = new ArrayList<>();
    while (files.size() < FIRST_COMMANDS + COMMANDS) {
      files.add(Files.write(folder.resolve("small" + files.size() + ".log"), linesOf(log, 100)));
    }
    return files;
  }

  /** Each client sends its next body when the last is acknowledged. Returns the events. */
  private static long post(URL endpoint, Duration duration, List<AccessLog> logs)
      throws IOException {
    System.setProperty("http.maxConnections", Integer.toString(CLIENTS));
    long end = System.nanoTime() + duration.toNanos();
    AtomicLong events = new AtomicLong();
    try (Workers clients = new Workers()) {
      clients.forEach(
          logs,
          CLIENTS,
          log -> {
            while (System.nanoTime() - end < 0) {
              post(endpoint, "text/plain", linesOf(log, LINES));
              events.addAndGet(LINES);
            }
          });
    }
    return events.get();
  }

  /** This client takes less of the shared cores than {@code java.net.http} does. */
  static void post(URL endpoint, String contentType, byte[] body) throws IOException {
    HttpURLConnection request = (HttpURLConnection) endpoint.openConnection();
    request.setDoOutput(true);
    request.setRequestProperty("Content-Type", contentType);
    try (OutputStream out = request.getOutputStream()) {
      out.write(body);
    }
    try (InputStream answer = request.getInputStream()) {
      answer.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static byte[] linesOf(AccessLog log, int count) {
    return Stream.generate(() -> log.next().line() + "\n")
        .limit(count)
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }
}
