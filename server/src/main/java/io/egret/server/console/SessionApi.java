package io.egret.server.console;

import io.egret.server.auth.Credentials;
import io.egret.server.http.HttpError;
import io.egret.server.http.JsonBody;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import io.egret.server.session.UserSession;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code /v1/session}, where a browser logs in and out. */
public final class SessionApi implements Protocol {
  private static final String PATH = "/v1/session";
  private static final int MAX_BODY_BYTES = 8 << 10;

  @Override
  public String name() {
    return "session";
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(PATH, SessionApi::describe),
        Route.post(PATH, SessionApi::logIn),
        Route.delete(PATH, SessionApi::logOut));
  }

  @Override
  public boolean isAlsoUnderSet() {
    return false;
  }

  private static void describe(Request request) throws IOException {
    UserSession session = request.requireLogin(Optional.empty());
    request.replyJson(
        200, Map.of("user", session.userName(), "can_log_out", request.login().isBrowserLogin()));
  }

  private static void logIn(Request request) throws IOException {
    JsonBody body = JsonBody.ofAtMost(MAX_BODY_BYTES, request, Set.of("user", "password"));
    UserSession session =
        request
            .login()
            .logInWith(
                Optional.of(new Credentials(body.text("user", ""), body.text("password", null))))
            .orElseThrow(
                () -> new HttpError(HttpError.UNAUTHORIZED, "The name or the password is wrong"));
    session.requireNoLimit();
    String key = request.login().beginBrowserLogin(session);
    request.setHeader("Cache-Control", "no-store");
    request.replyJson(200, Map.of("user", session.userName(), "can_log_out", true, "key", key));
  }

  private static void logOut(Request request) {
    request.login().endBrowserLogin();
    request.reply(204);
  }
}
