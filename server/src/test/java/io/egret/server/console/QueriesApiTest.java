package io.egret.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.egret.server.TestListener;
import io.egret.server.TextsInMemory;
import io.egret.server.auth.TestUsers;
import io.egret.server.auth.UserFile;
import io.egret.server.http.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueriesApiTest {
  private static final String VERSION_1 =
      "1 [{\"id\":\"a\",\"name\":\"Errors\",\"sql\":\"SELECT 1\",\"pinned\":true,\"display\":{\"as\":\"chart\"}}]";

  private final TextsInMemory stored = new TextsInMemory();
  @TempDir Path folder;
  private TestListener server;

  @BeforeEach
  void start() throws IOException {
    new TestUsers(folder).add("ann");
    new TestUsers(folder).add("bob");
    server =
        TestListener.of(TestListener.sessions(folder, true, null), List.of(new QueriesApi(stored)));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aQueryIsStoredInTheFirstFormatAndReadFromIt() throws Exception {
    Map<String, ?> query =
        Map.of(
            "name", "Errors", "sql", "SELECT 1", "pinned", true, "display", Map.of("as", "chart"));
    assertThat(save("ann", "a", query)).isEqualTo(204);
    assertThat(stored.read("ann")).hasValue(VERSION_1);
    assertThat(list("ann")).isEqualTo(Request.JSON.readTree(VERSION_1.substring(2)));
  }

  @Test
  void aNewerFormatIsLeftAlone() throws Exception {
    stored.edit("ann", before -> "2 {}");
    assertThat(save("ann", "a", named("A"))).isEqualTo(503);
    assertThat(stored.read("ann")).hasValue("2 {}");
  }

  @Test
  void eachUserHasTheirOwnInTheOrderOfFirstSaving() throws Exception {
    save("ann", "z", named("first"));
    save("ann", "a", named("second"));
    save("ann", "z", named("renamed"));
    save("bob", "z", named("his"));
    assertThat(list("bob").findValuesAsText("name")).containsExactly("his");
    server.send("DELETE", "/v1/queries/z", new byte[0], TestUsers.as("bob"));
    assertThat(list("bob")).isEmpty();
    assertThat(list("ann").findValuesAsText("name")).containsExactly("renamed", "second");
  }

  @Test
  void aTokenThatMayOnlyWriteHasNone() throws Exception {
    String token = new UserFile(folder).tokens().add("shipper", "ann", "web");
    assertThat(
            server
                .send("GET", "/v1/queries", new byte[0], "Authorization", "Bearer " + token)
                .statusCode())
        .isEqualTo(403);
  }

  @Test
  void whatIsWrongOrPastALimitIsRefused() throws Exception {
    assertThat(save("ann", "a.b", named("A"))).isEqualTo(400);
    assertThat(save("ann", "a", named(" "))).isEqualTo(400);
    assertThat(save("ann", "a", Map.of("name", "A"))).isEqualTo(400);
    assertThat(save("ann", "a", Map.of("name", "A", "sql", "", "display", 1))).isEqualTo(400);
    Map<String, ?> large = Map.of("name", "A", "sql", "x".repeat(600_000));
    assertThat(List.of(save("ann", "a", large), save("ann", "b", large))).containsExactly(204, 400);
    for (int query = 0; query <= SavedQueries.MAX_QUERIES; query++) {
      assertThat(save("bob", "q" + query, named("A")))
          .isEqualTo(query < SavedQueries.MAX_QUERIES ? 204 : 400);
    }
    assertThat(save("bob", "q0", named("B"))).isEqualTo(204);
  }

  private static Map<String, ?> named(String name) {
    return Map.of("name", name, "sql", "SELECT 1");
  }

  private int save(String user, String id, Map<String, ?> query) throws Exception {
    return server
        .send("PUT", "/v1/queries/" + id, Request.JSON.writeValueAsBytes(query), TestUsers.as(user))
        .statusCode();
  }

  private JsonNode list(String user) throws Exception {
    return Request.JSON
        .readTree(server.send("GET", "/v1/queries", new byte[0], TestUsers.as(user)).body())
        .get("queries");
  }
}
