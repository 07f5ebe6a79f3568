package io.egret.ingest.http;

import com.sun.net.httpserver.Headers;
import java.util.regex.Pattern;

/** Keeps web pages from writing through the browser of someone who can reach the server. */
final class Origins {
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

  private Origins() {}

  /**
   * Refuses a request that a browser sent for another site. A page whose own name was made to
   * resolve to this machine has a matching origin, but gives itself away by that name.
   */
  static void requireOwn(Headers headers) throws Refusal {
    String origin = headers.getFirst("Origin");
    String host = String.valueOf(headers.getFirst("Host"));
    if (origin != null
        && !(origin.equals("http://" + host) && LOOPBACK_HOST.matcher(host).matches())) {
      throw new Refusal(
          Refusal.FORBIDDEN, "Requests from the web origin " + origin + " are refused");
    }
  }
}
