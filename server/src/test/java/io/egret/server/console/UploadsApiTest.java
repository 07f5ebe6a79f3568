package io.egret.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.egret.ingest.LoadOptions;
import io.egret.ingest.LoadPreview;
import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.Progress;
import io.egret.ingest.source.Source;
import io.egret.server.TestListener;
import io.egret.server.auth.TestUsers;
import io.egret.server.http.Metrics;
import io.egret.server.http.Request;
import io.egret.server.session.UserSession;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadsApiTest {
  private static final String LOG =
      "Jun  4 08:00:00 web1 sshd[7]: user=ann\nJun  4 08:00:01 web1 sshd[7]: user=bob\n";
  private static final long JULY_2019 = 1_562_000_000_000L;

  @TempDir Path folder;
  @TempDir Path temporary;
  private volatile Instant now = Instant.EPOCH;
  private Uploads uploads;
  private TestListener server;

  @BeforeEach
  void start() throws IOException {
    new TestUsers(folder).add("ann");
    new TestUsers(folder).add("bob");
    uploads = new Uploads(temporary, () -> now);
    server =
        TestListener.of(
            TestListener.sessions(folder, true, null),
            List.of(new UploadsApi(uploads, UploadsApiTest::readOnly, new Metrics())));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aPreviewUsesTheFilesTimeAndTheOptions() throws Exception {
    JsonNode preview =
        Request.JSON.readTree(post(upload(LOG) + "/preview?zone=Europe/Paris", "").body());
    assertThat(preview.get("datatype").asText()).isEqualTo("syslog");
    assertThat(preview.get("timing").asText()).contains("2019", "Europe/Paris");
    assertThat(preview.findValuesAsText("time"))
        .containsExactly("2019-06-04T06:00:00Z", "2019-06-04T06:00:01Z");
    assertThat(preview.at("/events/1/fields").toString()).contains("[\"user\",\"bob\"]");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aPreviewSaysWhyAFileIsRefused() throws Exception {
    String path = upload("date,v\n03/04/2024,1\n");
    assertThat(Request.JSON.readTree(post(path + "/preview", "").body()).at("/errors/0").asText())
        .contains("a b%.log", "--time-format");
    assertThat(post(path + "/preview?time-format=day_first", "").body()).contains("2024-04-03");
    assertThat(post(path + "/preview?zone=Nowhere", "").statusCode()).isEqualTo(400);
  }

  @Test
  void aLoadReportsItsProgressAndThenItsSummaryOrItsFailure() throws Exception {
    String path = upload(LOG);
    assertThat(post(path + "/load?set=auth", "").body().lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("{\"done\":0,\"total\":" + LOG.length() + "}"),
            line ->
                assertThat(line)
                    .startsWith("{\"summary\":{\"added\":2,")
                    .contains("\"newest\":\"2019-06-04T08:00:01Z\""));
    assertThat(post(path + "/load?set=broken", "").body())
        .endsWith("{\"_error\":{\"message\":\"The store is down\"}}\n");
    assertThat(post(path + "/load?set=no%20name", "").statusCode()).isEqualTo(400);
  }

  @Test
  void piecesComeInOrderAndMayComeAgain() throws Exception {
    String path = begin("a.log", 4);
    assertThat(post(path + "?offset=1", "b").statusCode()).isEqualTo(400);
    assertThat(post(path + "?offset=x", "a").statusCode()).isEqualTo(400);
    assertThat(post(path + "?offset=0", "ab").statusCode()).isEqualTo(204);
    assertThat(post(path + "/preview", "").body()).contains("Only 2 of");
    assertThat(post(path + "?offset=2", "cde").statusCode()).isEqualTo(400);
    assertThat(post(path + "?offset=1", "Xcd").statusCode()).isEqualTo(204);
    assertThat(post(path + "/preview", "").body()).contains("\"abcd\"");
  }

  @Test
  void anUploadIsItsUsersAlone() throws Exception {
    String path = upload(LOG);
    for (String route : List.of("", "/preview", "/load?set=auth")) {
      assertThat(server.send("POST", path + route, new byte[0], TestUsers.as("bob")).statusCode())
          .isEqualTo(404);
    }
    assertThat(server.send("DELETE", path, new byte[0], TestUsers.as("bob")).statusCode())
        .isEqualTo(404);
    assertThat(server.send("DELETE", path, new byte[0], TestUsers.as("ann")).statusCode())
        .isEqualTo(204);
    assertThat(post(path + "/preview", "").statusCode()).isEqualTo(404);
  }

  @Test
  void idleAndSurplusUploadsAreDiscarded() throws Exception {
    List<String> paths = new ArrayList<>();
    while (paths.size() <= Uploads.MAX_PER_USER) {
      paths.add(begin("a.log", 0));
    }
    assertThat(post(paths.get(0), "").statusCode()).isEqualTo(404);
    now = now.plus(Uploads.IDLE_LIMIT);
    assertThat(post(paths.get(1), "").statusCode()).isEqualTo(204);
    now = now.plusSeconds(1);
    uploads.discardIdle();
    assertThat(post(paths.get(1), "").statusCode()).isEqualTo(204);
    assertThat(post(paths.get(2), "").statusCode()).isEqualTo(404);
  }

  @Test
  void aPathOrAFileTooLargeForTheDiskIsRefused() throws Exception {
    assertThat(post("/v1/uploads", "{\"name\":\"../a\",\"size\":1}").statusCode()).isEqualTo(400);
    assertThat(post("/v1/uploads", "{\"name\":\"a\",\"size\":" + Long.MAX_VALUE + "}").statusCode())
        .isEqualTo(413);
  }

  /** Reads the file as a load does, and stores nothing. */
  private static FileSummary readOnly(
      UserSession session, String set, LoadOptions options, Source file, Progress progress)
      throws IOException {
    progress.report(0, file.status().size());
    if (set.equals("broken")) {
      throw new IOException("The store is down");
    }
    return LoadPreview.preview(file, options, null, Integer.MAX_VALUE).summary();
  }

  private String upload(String text) throws Exception {
    String path = begin("a b%.log", text.length());
    post(path, text);
    return path;
  }

  private String begin(String name, int size) throws Exception {
    String body =
        Request.JSON.writeValueAsString(Map.of("name", name, "size", size, "modified", JULY_2019));
    return "/v1/uploads/"
        + Request.JSON.readTree(post("/v1/uploads", body).body()).get("id").asText();
  }

  private HttpResponse<String> post(String path, String body) throws Exception {
    return server.send("POST", path, body.getBytes(UTF_8), TestUsers.as("ann"));
  }
}
