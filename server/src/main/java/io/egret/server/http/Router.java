package io.egret.server.http;

import io.egret.store.client.ErrorMessages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Dispatches each request to its route, and turns failures into error responses. */
public final class Router implements Route.Handler {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);
  private static final String UNDER_SET = "(?:/v1/sets/(?<set>[^/]+))?";

  /**
   * Security headers for GET and HEAD, whose responses a page could frame or embed, or a cache
   * could keep. A route may override them.
   */
  private static final Map<String, String> GUARDS =
      Map.of(
          "Cache-Control", "no-store",
          "Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'",
          "Cross-Origin-Resource-Policy", "same-origin",
          "X-Frame-Options", "DENY");

  private record Entry(Protocol protocol, Route route, Pattern pattern) {
    @Nullable String part(Matcher match, String name) {
      return pattern.pattern().contains("(?<" + name + ">") ? match.group(name) : null;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Metrics metrics;

  private final boolean takesAnyHost;

  public Router(List<Protocol> protocols, Metrics metrics) {
    this(protocols, metrics, /* takesAnyHost= */ false);
  }

  /**
   * The first route that matches wins.
   *
   * @param takesAnyHost true behind a proxy, and where all routes take only POST, with which a
   *     browser always sends its origin
   */
  public Router(List<Protocol> protocols, Metrics metrics, boolean takesAnyHost) {
    this.takesAnyHost = takesAnyHost;
    this.metrics = metrics;
    for (Protocol protocol : protocols) {
      for (Route route : protocol.routes()) {
        String regex =
            route
                .path()
                .replaceFirst("/$", "")
                .replace(".", "\\.")
                .replace("/{rest}", "(?:/.*)?")
                .replaceAll("\\{(\\w+)}", "(?<$1>[^/]+)");
        entries.add(
            new Entry(
                protocol,
                route,
                Pattern.compile((protocol.isAlsoUnderSet() ? UNDER_SET : "") + regex + "/?")));
      }
    }
  }

  @Override
  public void handle(Request request) throws IOException {
    if (request.method().equals("GET") || request.method().equals("HEAD")) {
      GUARDS.forEach(request::setHeader);
    }
    Set<String> allowed = new TreeSet<>();
    for (Entry entry : entries) {
      Matcher match = entry.pattern().matcher(request.path());
      if (match.matches() && entry.route().takes().test(request)) {
        if (entry.route().methods().contains(request.method())) {
          request.matched(name -> entry.part(match, name));
          serve(entry, request);
          return;
        }
        allowed.addAll(entry.route().methods());
      }
    }
    if (allowed.isEmpty()) {
      request.replyJson(
          HttpError.NOT_FOUND,
          Map.of("error", "There is no such route. Send events to /v1/sets/SET/events"));
    } else {
      request.setHeader("Allow", String.join(", ", allowed));
      request.replyJson(
          HttpError.METHOD_NOT_ALLOWED,
          Map.of("error", "This route takes " + String.join(" or ", allowed)));
    }
  }

  private void serve(Entry entry, Request request) throws IOException {
    try {
      Origins.requireOwn(request);
      if (!takesAnyHost && !Origins.hasOwnHost(request)) {
        request.login().noteForeignHost();
      }
      entry.route().handler().handle(request);
    } catch (IOException | RuntimeException failure) {
      if (request.hasBegunAnswer()) {
        LOG.debug("An answer was cut off", failure);
        request.abort();
        return;
      }
      int status = HttpError.statusOf(failure);
      if (status == HttpError.UNAVAILABLE && !(failure instanceof HttpError)) {
        LOG.warn("A request failed", failure);
      }
      if (status == HttpError.TOO_MANY_REQUESTS || status == HttpError.UNAVAILABLE) {
        request.setHeader("Retry-After", "1");
      }
      if (status == HttpError.UNAUTHORIZED) {
        request.setHeader("WWW-Authenticate", request.login().challenge());
      }
      entry.protocol().replyError(request, status, ErrorMessages.describe(failure));
    } finally {
      metrics.countRequest(entry.protocol().name(), request.status());
    }
  }
}
