package io.egret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.egret.event.Layout;
import io.egret.server.SiteFiles;
import io.egret.store.Store;
import io.egret.store.read.Cursors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The launcher and the embedded store, as a user runs them. */
@ExtendWith(SharedStore.class)
class CommandIT {
  private final Shell shell = SharedStore.shell();
  private final Path folder = shell.folder();

  @Test
  void thePackageRunsTheDemoFromAPathWithSpaces() throws Exception {
    shell.output(
        "mkdir 'a package' && tar -C 'a package' -xzf '"
            + Path.of("target").toAbsolutePath()
            + "'/egret-*.tar.gz");

    assertThat(shell.output("'a package'/egret-*/bin/egret demo"))
        .contains("0 already stored", "2024-06-04T14:15:00Z", "attic");
  }

  @Test
  void anExportAsParquetLoadsBackAsItWas() throws Exception {
    Files.writeString(
        folder.resolve("typed.jsonl"),
        """
    {"ts":"2024-06-04T08:00:00.000001Z","id":9007199254740993,"v":0.1,"zip":"007","due":"2024-07-01","a":{"b":[1]}}
    {"ts":"2024-06-04T08:00:01Z","id":1,"level":"warn"}
    """);
    shell.output(
        """
    egret load exported typed.jsonl --host h
    egret sql --zone Asia/Tokyo --output export/all.parquet 'SELECT * FROM exported'
    egret load imported export
    egret sql --direct --format parquet 'SELECT sum(id) s, CAST(min(_time) AS TIME) t FROM exported' > sum.parquet
    """);

    assertThat(shell.output("egret sql --format json 'SELECT * FROM imported ORDER BY _time'"))
        .contains("08:00:00.000001Z", "9007199254740993")
        .isEqualTo(shell.output("egret sql --format json 'SELECT * FROM exported ORDER BY _time'"));
    assertThat(shell.output("egret load any sum.parquet --preview"))
        .contains("9007199254740994", "08:00:00.000001");
    assertThat(shell.run("egret sql --output export/none.parquet 'SELECT * FROM missing'").status())
        .isOne();
    assertThat(folder.resolve("export").toFile().list()).containsExactly("all.parquet");
  }

  @Test
  void acknowledgedEventsSurviveAKilledStoreAndLoadingAgainAddsNothing() throws Exception {
    shell.output(
        "seq 1717488000 1717538000 | sed 's/.*/{\"ts\":&,\"温度\":2}/' > a.jsonl; egret load crash a.jsonl");

    String url = SharedStore.status("jdbc");
    ageZooKeeper(StringUtils.removeStart(url, "jdbc:egret:"));
    try (Connection early = DriverManager.getConnection(url)) {
      String count = "SELECT count(*) FROM crash";
      early.createStatement().executeQuery(count).close();

      ProcessHandle.of(Long.parseLong(SharedStore.status("pid"))).orElseThrow().destroyForcibly();
      while (shell.run("egret status").status() == 0) {
        Thread.sleep(100);
      }

      assertThat(shell.run("egret status").out())
          .containsPattern("crash: +The store .* died; see .*store.log");
      Shell.Outcome next =
          shell.run("egret sql --format csv 'SELECT count(*) n, sum(温度) s FROM crash'");
      assertThat(next.out()).isEqualTo("n,s\n50001,100002\n");
      assertThat(next.err()).startsWith("warning: The store").contains("died", "store.log");
      ResultSet rows = early.createStatement().executeQuery(count);
      rows.next();
      assertThat(rows.getLong(1)).isEqualTo(50_001);
    }
    assertThat(shell.output("egret load crash a.jsonl --bulk"))
        .contains("0 new, 50001 already stored");
  }

  @Test
  void aStatementThatIsStoppedSaysWhatBecameOfIt() throws Exception {
    shell.output(
        "egret sql 'CREATE EVENTSET held WITH (salt_buckets = 1); INSERT INTO held (_time, n) VALUES (1, 0)'");
    Path out = folder.resolve("heldOut");
    Path err = folder.resolve("heldErr");
    String script = " 'INSERT INTO held (_time) VALUES (2); UPDATE held SET n = n + 1'";
    try (Store store =
        Store.connect(new SiteFiles(folder.resolve("my store/conf")).getConfiguration())) {
      // While this statement has the set's turn, the commands' own wait.
      store
          .find("held")
          .orElseThrow()
          .change(
              Set.of(),
              () -> {
                assertThatCode(
                        () -> {
                          for (String way : List.of("", "--direct")) {
                            Process command =
                                shell.start("exec egret sql " + way + script, out, err);
                            awaitText(err, "1 row", command);
                            command.destroy();
                            assertThat(command.waitFor()).isOne();
                            assertThat(Files.readString(err))
                                .containsPattern(
                                    "changed nothing|Stopped before statement 2|is closed");
                          }

                          Process command = shell.start("exec egret sql" + script, out, err);
                          awaitText(err, "1 row", command);
                          kill(SharedStore.status("services"));
                          assertThat(command.waitFor()).isOne();
                          assertThat(Files.readString(err))
                              .contains("query server", "died", "services.log");
                        })
                    .doesNotThrowAnyException();
                return Cursors.over(List.of());
              });
    }
    assertThat(shell.output("egret sql --format csv 'SELECT sum(n) n FROM held'"))
        .isEqualTo("n\n0\n");
    assertThat(SharedStore.status("crash")).contains("SIGKILL");
  }

  @Test
  void serveStartsItsServicesAgainAfterACrash() throws Exception {
    Path out = folder.resolve("serveOut");
    Path err = folder.resolve("serveErr");
    Process serve =
        shell.start(
            // The JVM's own output comes before the services' answer, and would fill their pipe.
            "EGRET_DATA=served EGRET_SERVICE_OPTS=\"$EGRET_SERVICE_OPTS -Xlog:class+load\""
                + " exec egret serve --cluster 'my store/conf' --port 0 --http-port 0",
            out,
            err);
    String query;
    try {
      awaitText(out, "services:", serve);
      String first = Files.readString(out);
      query =
          "egret sql --format csv --server '"
              + StringUtils.substringBetween(first, "thin:     ", "\n")
              + "' 'SELECT 1 n'";
      kill(StringUtils.substringAfter(first, "services:"));
      awaitText(out, first + "thin:", serve);

      assertThat(shell.output(query)).isEqualTo("n\n1\n");
      assertThat(Files.readString(err)).contains("died of SIGKILL", "services.log", "[class,load]");
    } finally {
      serve
          .descendants()
          .forEach(
              services -> {
                serve.destroy();
                services.onExit().join();
              });
      serve.destroy();
    }
    assertFails(query, 1, "No query server answers");
  }

  @Test
  void tailShowsWhatFollowAndAPipeBring() throws Exception {
    Path shown = folder.resolve("shown");
    Path messages = folder.resolve("messages");
    shell.output("echo '2020-01-01 00:00:00 ERROR old' > app.log; egret load live app.log");
    Process tail =
        shell.start(
            "exec egret tail live -n 1 --where \"_message LIKE '%ERROR%'\"", shown, messages);
    Process follow =
        shell.start(
            "exec egret load live app.log --follow",
            folder.resolve("summary"),
            folder.resolve("followErrors"));
    try {
      awaitText(messages, "Waiting", tail);
      awaitText(folder.resolve("followErrors"), "Ready", follow);
      shell.output(
          """
          printf '2019-01-01 00:00:00 INFO fine\\n2019-01-01 00:00:01 ERROR piped\\n' | egret load live - --host h
          echo '2020-01-01 00:00:01 ERROR followed' >> app.log
          """);
      awaitText(shown, "followed", follow);
      shell.output("echo '  at a.B.c(B.java:1)' >> app.log");
      awaitText(shown, "B.java", follow);
    } finally {
      tail.destroy();
      follow.destroy();
    }

    assertThat(follow.waitFor()).isZero();
    assertThat(Files.readString(shown))
        .hasLineCount(4)
        .contains("ERROR old\n2019-01-01T00:00:01Z  h  2019-01-01 00:00:01 ERROR piped\n")
        .endsWith("ERROR followed\n  at a.B.c(B.java:1)\n");
    assertThat(shell.output("egret pack live")).isEqualTo("Packed live\n");
  }

  @Test
  void expiredEventsAreArchivedAndRestored() throws Exception {
    shell.output(
        """
        egret sql "CREATE EVENTSET old WITH (layouts = 'PKT,TK', salt_buckets = 1, max_age = '30d', archive = 'file://$PWD/my archive');
                   INSERT INTO old (_time, n) VALUES ('2020-01-01', 1), ('2020-01-02', 2), (now(), 3)"
        """);

    assertThat(shell.output("egret expire old --dry-run"))
        .contains("would delete 2 events", "2 partitions");
    assertThat(shell.output("egret expire old && egret verify old"))
        .contains("deleted 2 events", "old: ok", "TK: 1 events");
    assertThat(
            shell.output(
                "egret restore old 'my archive' && egret restore old 'my archive/old/2020-01-02*'"))
        .contains("2 new, 0 already", "0 new, 1 already");
    assertFails("egret restore old nowhere", 1, "no archive");
  }

  @Test
  void theHBaseShellAndRowkeyReadKeysAlike() throws Exception {
    shell.output(
        "egret sql \"CREATE EVENTSET keys WITH (layouts = 'PKT,TK,KT', salt_buckets = 2, one_per_time = true); INSERT INTO keys (_time, _host, n) VALUES (-1, '温\1', 7)\"");
    String parts = " time=1969-12-31T23:59:59.999999Z stream=0 seq=0";
    String row =
        shell
            .output("egret rowkey encode keys --key '温\1' --time=-1")
            .lines()
            .findFirst()
            .orElseThrow();
    String decoded = shell.output("egret rowkey decode keys '" + row + "'");
    String commands =
        Stream.of(Layout.values())
            .map("egret_scan 'EGRET.KEYS_%1$s'; egret_blocks 'EGRET.KEYS_%1$s'\n"::formatted)
            .collect(Collectors.joining());
    Files.writeString(folder.resolve("keys.rb"), commands + "scan 'EGRET.KEYS_PKT'\n");

    String shown = shell.output("egret hbase-shell < keys.rb");

    assertThat(decoded).endsWith("partition=1969-12-31T00:00:00Z key=温\\u0001" + parts + "\n");
    assertThat(shown).contains(decoded, "f:n = 7", "ending at " + decoded, "column=f:n");
    assertThat(StringUtils.countMatches(shown, "key=温\\u0001" + parts)).isEqualTo(6);
    assertThat(shell.output("egret rowkey spread keys --layout kt")).hasLineCount(4);
    assertFails("egret rowkey decode keys 80ff", 2, "no row");
  }

  @Test
  void failuresAreOneLineWithTheRightStatus() throws Exception {
    assertFails("egret sql 'SELECT * FROM nowhere'", 1, "nowhere");
    assertFails("egret load web missing.log", 1, "missing.log");
    assertFails("egret sql -f missing.sql", 1, "missing.sql: no such file");
    assertFails("egret load web a.log --zone Mars", 2, "--zone");
    assertFails("egret load 'a b' a.log", 2, "cannot name an EventSet");
    assertFails("egret sql --zone Mars 'SELECT 1'", 2, "--zone");
    assertFails("egret sql 'SELECT 1' 1< /dev/null", 1, "cut short");
    assertFails("egret", 2, "subcommand");
    assertFails("EGRET_DATA=none egret start --listen 0.0.0.0", 1, "egret user add");
    assertFails(
        "export EGRET_DATA=clear; egret token add t > token; egret start --listen 0.0.0.0",
        1,
        "in clear");
    assertFails("EGRET_DATA=clear egret start --behind-proxy", 1, "egret user add");
    assertFails("egret status --cluster .", 1, "no hbase-site.xml");
  }

  @Test
  void theStoresOwnConfigurationServesAsAClustersFolder() throws Exception {
    assertThat(
            shell.output(
                "echo 'SELECT 1 AS one;' | EGRET_DATA=unused egret sql --cluster 'my store/conf' --format json"))
        .isEqualTo("{\"one\":1}\n");
    assertThat(folder.resolve("unused")).doesNotExist();
  }

  /** Gives it more transactions than a start makes, as a long run would. */
  private static void ageZooKeeper(String address) throws Exception {
    ZooKeeper zooKeeper = new ZooKeeper(address, 30_000, event -> {});
    for (int i = 0; i < 500; i++) {
      zooKeeper.setData("/", new byte[0], -1);
    }
    zooKeeper.close();
  }

  private static void kill(String servicesLine) {
    ProcessHandle.of(Long.parseLong(StringUtils.substringBetween(servicesLine, "pid ", ",")))
        .orElseThrow()
        .destroyForcibly();
  }

  private void assertFails(String command, int status, String message) throws Exception {
    Shell.Outcome outcome = shell.run(command);

    assertThat(outcome.status()).as(command).isEqualTo(status);
    assertThat(outcome.out()).as(command).isEmpty();
    assertThat(outcome.err())
        .as(command)
        .startsWith("error: ")
        .contains(message)
        .doesNotContain("Exception");
  }

  private static void awaitText(Path file, String text, Process writer) throws Exception {
    while (!Files.readString(file).contains(text)) {
      assertThat(writer.isAlive()).isTrue();
      Thread.sleep(100);
    }
  }
}
