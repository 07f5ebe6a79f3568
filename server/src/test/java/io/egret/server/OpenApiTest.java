package io.egret.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import io.egret.store.client.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

class OpenApiTest {
  @TempDir Path folder;

  @Test
  void theFileHasEveryRouteAndTheServerAnswersAsItSays() throws Exception {
    JsonNode file =
        Request.JSON.valueToTree(
            new Yaml().load(Files.readString(Path.of("../docs/openapi.yaml"))));
    JsonNode paths = file.get("paths");
    try (Workers workers = new Workers()) {
      List<Protocol> protocols =
          Listeners.protocols(workers, () -> {}, new TextsInMemory(), new Metrics());
      assertThat(paths.fieldNames())
          .toIterable()
          .containsExactlyInAnyOrderElementsOf(
              protocols.stream()
                  .flatMap(protocol -> protocol.routes().stream())
                  .map(Route::path)
                  .distinct()
                  .toList());

      try (TestListener server =
          TestListener.of(TestListener.sessions(folder, true, null), protocols)) {
        for (Map.Entry<String, JsonNode> path : paths.properties()) {
          JsonNode item =
              path.getValue().has("$ref")
                  ? file.at(path.getValue().get("$ref").asText().substring(1))
                  : path.getValue();
          for (String root : item.has("servers") ? List.of("", "/v1/sets/s") : List.of("")) {
            for (String method : List.of("get", "post", "put", "delete", "options")) {
              if (item.has(method)) {
                int status =
                    server
                        .send(
                            method.toUpperCase(Locale.ROOT),
                            root + path.getKey().replaceAll("\\{\\w+}", "x"),
                            new byte[0])
                        .statusCode();
                assertThat(item.get(method).get("responses").fieldNames())
                    .toIterable()
                    .as(method + " " + root + path.getKey())
                    .contains(Integer.toString(status));
              }
            }
          }
        }
      }
    }
  }

  @Test
  void healthFailsWhileWritesDo() throws Exception {
    try (Workers workers = new Workers();
        TestListener server =
            TestListener.of(
                TestListener.sessions(folder, true, null),
                Listeners.protocols(
                    workers,
                    () -> {
                      throw new IOException("down");
                    },
                    new TextsInMemory(),
                    new Metrics()))) {
      for (String path :
          List.of(
              "/v1/health",
              "/health",
              "/ready",
              "/services/collector/health",
              "/_cluster/health",
              "/_cat/health")) {
        assertThat(server.send("GET", path, new byte[0]).statusCode()).as(path).isEqualTo(503);
      }
    }
  }
}
