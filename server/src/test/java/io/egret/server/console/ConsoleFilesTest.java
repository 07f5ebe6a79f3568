package io.egret.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.server.TestListener;
import io.egret.server.http.HealthProbe;
import io.egret.server.http.Metrics;
import io.egret.server.shipper.Elasticsearch;
import io.egret.store.client.Workers;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleFilesTest {
  @TempDir Path folder;
  private URLClassLoader jar;
  private TestListener server;

  @BeforeEach
  void start() throws IOException {
    Path files = Files.createDirectories(folder.resolve("io/egret/console"));
    Files.writeString(files.resolve("index.html"), "<script type=\"importmap\">abc</script>");
    Files.writeString(files.resolve("app.js"), "run();");
    Files.writeString(files.resolveSibling("secret.js"), "secret");
    jar = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
    server =
        TestListener.of(
            TestListener.sessions(folder, true, null),
            List.of(
                new ConsoleFiles(jar),
                new Elasticsearch(new HealthProbe(new Workers(), () -> {}), new Metrics())));
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    jar.close();
  }

  @Test
  void aBrowserGetsThePageUnderAStrictPolicy() throws Exception {
    HttpResponse<String> page = get("/", "Accept", "text/html,application/xhtml+xml,*/*;q=0.8");
    assertThat(page.body()).contains("importmap");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith(
            "default-src 'none'; script-src 'self' 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=';")
        .contains("style-src 'self';", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(page.headers().firstValue("X-Frame-Options")).hasValue("DENY");
  }

  @Test
  void elasticsearchsClientsKeepTheirAnswer() throws Exception {
    for (String accepted :
        List.of(
            "*/*", "application/json", "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2")) {
      assertThat(get("/", "Accept", accepted).body()).as(accepted).contains("You Know, for Search");
    }
    assertThat(get("/").body()).contains("You Know, for Search");
    assertThat(server.send("POST", "/console/_bulk", new byte[0]).statusCode()).isEqualTo(401);
  }

  @Test
  void aFileIsRevalidatedAndCompressed() throws Exception {
    HttpResponse<String> first = get("/console/app.js");
    assertThat(first.body()).isEqualTo("run();");
    assertThat(first.headers().firstValue("Content-Type"))
        .hasValue("text/javascript; charset=utf-8");
    assertThat(first.headers().firstValue("Cache-Control")).hasValue("no-cache");
    String tag = first.headers().firstValue("ETag").orElseThrow();
    assertThat(get("/console/app.js", "If-None-Match", tag).statusCode()).isEqualTo(304);
    assertThat(get("/console/app.js", "If-None-Match", "\"old\"").statusCode()).isEqualTo(200);
    assertThat(
            get("/console/app.js", "Accept-Encoding", "gzip, br")
                .headers()
                .firstValue("Content-Encoding"))
        .hasValue("gzip");
  }

  @Test
  void nothingElseIsServed() throws Exception {
    for (String name :
        List.of(
            "", "none.js", "index.html", "../secret.js", "%2e%2e/secret.js", "..%2fsecret.js")) {
      assertThat(get("/console/" + name).statusCode()).as(name).isEqualTo(404);
    }
  }

  @Test
  void everyFileThatTheRealPageNamesIsServed() throws Exception {
    server.close();
    server =
        TestListener.of(
            TestListener.sessions(folder, true, null),
            List.of(new ConsoleFiles(getClass().getClassLoader())));
    HttpResponse<String> page = get("/", "Accept", "text/html");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("'sha256-");
    List<String> names =
        Pattern.compile("console/[^\"]+")
            .matcher(page.body())
            .results()
            .map(name -> name.group())
            .toList();
    assertThat(names).contains("console/main.js");
    for (String name : names) {
      assertThat(get("/" + name).statusCode()).as(name).isEqualTo(200);
    }
  }

  private HttpResponse<String> get(String path, String... headers) throws Exception {
    return server.send("GET", path, new byte[0], headers);
  }
}
