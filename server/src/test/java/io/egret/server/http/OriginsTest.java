package io.egret.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.server.TestListener;
import io.egret.server.api.StatusApi;
import io.egret.server.auth.TestUsers;
import io.egret.server.auth.UserFile;
import io.egret.server.console.SessionApi;
import io.egret.store.client.Workers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OriginsTest {
  private static final String OWN = "Host: 127.0.0.1:8766";
  private static final String REBOUND = "Host: rebound.example:8766";

  @TempDir Path folder;
  private boolean isBehindProxy;

  @Test
  void aPageOfThisServerIsServed() throws IOException {
    assertThat(status("POST /v1/session", OWN, "Origin: http://127.0.0.1:8766")).isEqualTo(400);
    assertThat(status("GET /v1/session", OWN, "Sec-Fetch-Site: same-origin")).isEqualTo(200);
    assertThat(status("GET /v1/session", "Host: localhost:8766")).isEqualTo(200);
    assertThat(status("GET /v1/session", "Host: [::1]:8766")).isEqualTo(200);
  }

  @Test
  void otherSitesAndOtherPortsAreRefusedButMayLink() throws IOException {
    for (String origin :
        List.of("http://example.org", "https://127.0.0.1:8766", "http://127.0.0.1:80", "null")) {
      assertThat(status("POST /v1/session", OWN, "Origin: " + origin)).as(origin).isEqualTo(403);
    }
    for (String site : List.of("Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site")) {
      assertThat(status("GET /v1/session", OWN, site, "Sec-Fetch-Dest: script")).isEqualTo(403);
      assertThat(status("GET /v1/session", OWN, site, "Sec-Fetch-Dest: iframe")).isEqualTo(403);
      assertThat(status("POST /v1/session", OWN, site, "Sec-Fetch-Dest: document")).isEqualTo(403);
      assertThat(status("GET /v1/session", OWN, site, "Sec-Fetch-Dest: document")).isEqualTo(200);
    }
  }

  @Test
  void aNameThatResolvesToThisMachineDoesNotPassForTheOwner() throws IOException {
    for (String host :
        List.of(REBOUND, "Host: 127.0.0.1.example.org", "Host: localhost.example.org")) {
      assertThat(status("GET /v1/session", host)).as(host).isEqualTo(403);
    }
    assertThat(status("GET /v1/session", REBOUND, "Authorization: Bearer anything")).isEqualTo(403);
    assertThat(status("GET /metrics", REBOUND)).isEqualTo(403);
    assertThat(status("POST /v1/session", REBOUND, "Origin: http://rebound.example:8766"))
        .isEqualTo(403);
  }

  @Test
  void aClientThatLogsInMayUseAnyName() throws IOException {
    String token = new UserFile(folder).tokens().add("shipper", "", "");
    assertThat(status("GET /v1/session", REBOUND, "Authorization: Bearer " + token)).isEqualTo(200);
    new TestUsers(folder).add("ann");
    assertThat(status("GET /v1/session", REBOUND)).isEqualTo(401);
    assertThat(status("GET /metrics", REBOUND)).isEqualTo(403);
    assertThat(status("GET /metrics", REBOUND, String.join(": ", TestUsers.as("ann"))))
        .isEqualTo(200);
  }

  @Test
  void aProxyMayKeepOrChangeTheHost() throws IOException {
    isBehindProxy = true;
    assertThat(status("GET /metrics", "Host: logs.example.org")).isEqualTo(200);
    String origin = "Origin: https://logs.example.org";
    for (String host : List.of("Host: logs.example.org", OWN)) {
      assertThat(status("DELETE /v1/session", host, origin, "Sec-Fetch-Site: same-origin"))
          .isEqualTo(204);
      assertThat(status("DELETE /v1/session", host, origin, "Sec-Fetch-Site: same-site"))
          .isEqualTo(403);
    }
  }

  /** Over a socket, since the JDK's clients choose the host header themselves. */
  private int status(String line, String... headers) throws IOException {
    Metrics metrics = new Metrics();
    try (Workers workers = new Workers();
        TestListener server =
            TestListener.of(
                TestListener.sessions(folder, isBehindProxy, null),
                new BodyMemory(),
                new Router(
                    List.of(
                        new SessionApi(),
                        new StatusApi(new HealthProbe(workers, () -> {}), metrics)),
                    metrics,
                    isBehindProxy));
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      String head =
          line + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nContent-Length: 0\r\n\r\n";
      socket.getOutputStream().write(head.getBytes(UTF_8));
      return Integer.parseInt(
          new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }
  }
}
