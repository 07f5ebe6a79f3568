package io.egret.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.server.TestListener;
import io.egret.server.auth.TestUsers;
import io.egret.server.auth.TokenFile;
import io.egret.server.auth.UserFile;
import io.egret.server.http.Request;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionApiTest {
  private static final String KEY = "Egret-Session";

  @TempDir Path folder;
  private TestListener server;

  private record Login(String key, String cookie) {
    String[] headers() {
      return new String[] {KEY, key, "Cookie", cookie};
    }
  }

  @BeforeEach
  void start() throws IOException {
    new TestUsers(folder).add("ann");
    server = TestListener.of(TestListener.sessions(folder, false, null), List.of(new SessionApi()));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aLoginTakesBothItsCookieAndItsKey() throws Exception {
    Login login = logIn("ann", "ann");
    assertThat(ask(login.headers()).body()).isEqualTo("{\"can_log_out\":true,\"user\":\"ann\"}\n");
    assertThat(ask("Cookie", login.cookie()).statusCode()).isEqualTo(401);
    assertThat(ask(KEY, login.key()).statusCode()).isEqualTo(401);
    assertThat(ask(KEY, logIn("ann", "ann").key(), "Cookie", login.cookie()).statusCode())
        .isEqualTo(401);
    String planted = "egret-" + server.port() + "=planted; ";
    assertThat(ask(KEY, login.key(), "Cookie", planted + login.cookie()).statusCode())
        .isEqualTo(200);
  }

  @Test
  void theCookieIsForThisPortAndHiddenFromScriptsAndOtherSites() throws Exception {
    assertThat(post("ann", "ann").headers().firstValue("Set-Cookie").orElseThrow())
        .matches(
            "egret-" + server.port() + "=[\\w-]{43}; Max-Age=43200; HttpOnly; SameSite=Strict");
    HttpResponse<String> proxied =
        post("ann", "ann", "Origin", "https://logs.example.org", "Sec-Fetch-Site", "same-origin");
    assertThat(proxied.headers().firstValue("Set-Cookie").orElseThrow()).endsWith("; Secure");
  }

  @Test
  void aLoginEndsWithALogoutOrANewPassword() throws Exception {
    Login first = logIn("ann", "ann");
    Login second = logIn("ann", "ann");
    HttpResponse<String> out = server.send("DELETE", "/v1/session", new byte[0], first.headers());
    assertThat(out.headers().firstValue("Set-Cookie").orElseThrow()).contains("=; Max-Age=0");
    assertThat(ask(first.headers()).statusCode()).isEqualTo(401);
    assertThat(ask(second.headers()).statusCode()).isEqualTo(200);
    new TestUsers(folder).setPassword("ann", "bob");
    assertThat(ask(second.headers()).statusCode()).isEqualTo(401);
  }

  @Test
  void aTokenLogsInUntilItIsRevokedUnlessItMayOnlyWrite() throws Exception {
    TokenFile tokens = new UserFile(folder).tokens();
    assertThat(post("", tokens.add("shipper", "", "web")).statusCode()).isEqualTo(403);
    Login login = logIn("", tokens.add("reader", "ann", ""));
    assertThat(ask(login.headers()).body()).contains("\"ann\"");
    tokens.revoke(token -> true);
    assertThat(ask(login.headers()).statusCode()).isEqualTo(401);
  }

  @Test
  void aPageIsNeverPromptedForBasicCredentials() throws Exception {
    assertThat(ask().headers().firstValue("WWW-Authenticate").orElseThrow()).startsWith("Basic");
    HttpResponse<String> wrong = post("ann", "guess", KEY, "none");
    assertThat(wrong.statusCode()).isEqualTo(401);
    assertThat(wrong.headers().firstValue("WWW-Authenticate").orElseThrow()).startsWith("Bearer");
    assertThat(wrong.headers().firstValue("Set-Cookie")).isEmpty();
  }

  @Test
  void aLongBodyIsRefused() throws Exception {
    assertThat(post("ann", "x".repeat(9_000)).statusCode()).isEqualTo(413);
  }

  private Login logIn(String user, String password) throws Exception {
    HttpResponse<String> answer = post(user, password);
    return new Login(
        Request.JSON.readTree(answer.body()).get("key").asText(),
        StringUtils.substringBefore(answer.headers().firstValue("Set-Cookie").orElseThrow(), ";"));
  }

  private HttpResponse<String> post(String user, String password, String... headers)
      throws Exception {
    return server.send(
        "POST",
        "/v1/session",
        Request.JSON.writeValueAsBytes(Map.of("user", user, "password", password)),
        headers);
  }

  private HttpResponse<String> ask(String... headers) throws Exception {
    return server.send("GET", "/v1/session", new byte[0], headers);
  }
}
