package io.egret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The launcher and the embedded store, as a user runs them. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class CommandIT {
  @TempDir private static Path folder;
  private static Shell shell;

  @BeforeAll
  static void startTwiceAtOnce() throws Exception {
    shell = new Shell(folder);
    assertThat(shell.run("egret status").status()).isEqualTo(1);
    shell.output("egret start > first & egret start > second; wait $!; cmp first second");
  }

  @AfterAll
  static void stop() throws Exception {
    shell.output("egret stop");
    assertThat(shell.run("egret status").out()).contains("stopped");
  }

  @Test
  void theDemoLoadsAndQueries() throws Exception {
    assertThat(shell.output("egret demo"))
        .contains("0 already stored", "2024-06-04T14:15:00Z", "attic");
  }

  @Test
  void acknowledgedEventsSurviveAKilledStoreAndLoadingAgainAddsNothing() throws Exception {
    shell.output(
        "seq 1717488000 1717538000 | sed 's/.*/{\"ts\":&,\"温度\":2}/' > a.jsonl; egret load crash a.jsonl");

    ProcessHandle store = ProcessHandle.of(Long.parseLong(status("pid"))).orElseThrow();
    store.destroyForcibly();
    while (shell.run("egret status").status() == 0) {
      Thread.sleep(100);
    }

    assertThat(shell.output("egret sql --format csv 'SELECT count(*) n, sum(温度) s FROM crash'"))
        .isEqualTo("n,s\n50001,100002\n");
    assertThat(shell.output("egret load crash a.jsonl --bulk"))
        .contains("0 new, 50001 already stored");
  }

  @Test
  void tailShowsWhatFollowAndAPipeBring() throws Exception {
    Path shown = folder.resolve("shown");
    Path messages = folder.resolve("messages");
    shell.output("echo '2020-01-01 00:00:00 ERROR old' > app.log; egret load live app.log");
    Process tail =
        shell.start("exec egret tail live --where \"_message LIKE '%ERROR%'\"", shown, messages);
    Process follow =
        shell.start(
            "exec egret load live app.log --follow",
            folder.resolve("summary"),
            folder.resolve("followErrors"));
    try {
      awaitText(messages, "Waiting", tail);
      shell.output(
          """
          printf '2019-01-01 00:00:00 INFO fine\\n2019-01-01 00:00:01 ERROR piped\\n' | egret load live - --host h
          echo '2020-01-01 00:00:01 ERROR followed' >> app.log
          """);
      awaitText(shown, "followed", follow);
    } finally {
      tail.destroy();
      follow.destroy();
    }

    assertThat(follow.waitFor()).isZero();
    assertThat(Files.readString(shown))
        .hasLineCount(2)
        .startsWith("2019-01-01T00:00:01Z  h  2019-01-01 00:00:01 ERROR piped\n");
    assertThat(shell.output("egret pack live")).isEqualTo("Packed live\n");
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
    assertFails("egret status --cluster .", 1, "no hbase-site.xml");
  }

  @Test
  void theStoresOwnConfigurationServesAsAClustersFolder() throws Exception {
    assertThat(
            shell.output(
                "echo 'SELECT 1 AS one;' | EGRET_DATA=unused egret sql --cluster 'my store/conf' --format json"))
        .isEqualTo("{\"ONE\":1}\n");
    assertThat(folder.resolve("unused")).doesNotExist();
  }

  private static void assertFails(String command, int status, String message) throws Exception {
    Shell.Outcome outcome = shell.run(command);

    assertThat(outcome.status()).as(command).isEqualTo(status);
    assertThat(outcome.out()).as(command).isEmpty();
    assertThat(outcome.err())
        .as(command)
        .startsWith("error: ")
        .contains(message)
        .doesNotContain("Exception");
  }

  private static String status(String name) throws Exception {
    Matcher line = Pattern.compile(name + ": +(.+)").matcher(shell.output("egret status"));
    assertThat(line.find()).isTrue();
    return line.group(1);
  }

  private static void awaitText(Path file, String text, Process writer) throws Exception {
    while (!Files.readString(file).contains(text)) {
      assertThat(writer.isAlive()).isTrue();
      Thread.sleep(100);
    }
  }
}
