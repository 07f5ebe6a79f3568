package io.egret.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.server.http.HttpError;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;

/** Serves the console's page at the root, and its other files under {@code /console}. */
public final class ConsoleFiles implements Protocol {
  private static final String FOLDER = "io/egret/console/";
  private static final String PREFIX = "/console/";

  /** No part starts with a dot, so no path leaves the folder. */
  private static final Pattern NAME =
      Pattern.compile("([\\w@-][\\w@.-]{0,99}/){0,9}[\\w-][\\w.-]{0,99}");

  private static final Pattern IMPORT_MAP =
      Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

  /** What the JDK's HttpURLConnection accepts unless it is told otherwise. It is no browser. */
  private static final String JDK_ACCEPT = "text/html, image/gif, image/jpeg";

  private static final Map<String, String> TYPES =
      Map.of(
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "mjs", "text/javascript; charset=utf-8",
          "png", "image/png",
          "svg", "image/svg+xml",
          "woff2", "font/woff2");

  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Asset(byte[] plain, byte[] gzipped, String tag) {}

  private final ClassLoader resources;

  /** Only files that exist, so it is no larger than the console. */
  private final Map<String, Asset> read = new ConcurrentHashMap<>();

  public ConsoleFiles(ClassLoader resources) {
    this.resources = resources;
  }

  @Override
  public String name() {
    return "console";
  }

  /** Elasticsearch's clients also ask for the root, but not for HTML. */
  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/", this::page)
            .onlyIf(
                request ->
                    request.headerHas("Accept", "text/html")
                        && !request.headerHas("Accept", JDK_ACCEPT)),
        Route.get(PREFIX + "{rest}", this::file));
  }

  @Override
  public boolean isAlsoUnderSet() {
    return false;
  }

  private void page(Request request) throws IOException {
    request.login().requireOwnHostOrLogin();
    Asset page = find("index.html");
    request.setHeader("Content-Security-Policy", policyOf(new String(page.plain(), UTF_8)));
    request.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    request.setHeader("Referrer-Policy", "same-origin");
    send(request, "text/html; charset=utf-8", page);
  }

  private void file(Request request) throws IOException {
    request.login().requireOwnHostOrLogin();
    String name = StringUtils.removeStart(request.path(), PREFIX);
    String type = TYPES.get(StringUtils.substringAfterLast(name, "."));
    if (type == null || !NAME.matcher(name).matches()) {
      throw missing();
    }
    send(request, type, find(name));
  }

  /** The only inline script that may run is the import map, which cannot be a file of its own. */
  private static String policyOf(String page) {
    Matcher map = IMPORT_MAP.matcher(page);
    // A browser hashes the text after it has normalized its line ends.
    String hash =
        map.find()
            ? " 'sha256-"
                + Base64.getEncoder()
                    .encodeToString(DigestUtils.sha256(map.group(1).replace("\r\n", "\n")))
                + "'"
            : "";
    return "default-src 'none'; script-src 'self'"
        + hash
        + "; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
  }

  /** No URL has a version, so a browser asks each time whether its copy still holds. */
  private static void send(Request request, String type, Asset asset) throws IOException {
    request.setHeader("Cache-Control", "no-cache");
    request.setHeader("Vary", "Accept, Accept-Encoding");
    request.setHeader("ETag", "W/" + asset.tag());
    if (request.headerHas("If-None-Match", asset.tag())) {
      request.reply(304);
    } else if (request.headerHas("Accept-Encoding", "gzip")) {
      request.setHeader("Content-Encoding", "gzip");
      request.reply(200, type, asset.gzipped());
    } else {
      request.reply(200, type, asset.plain());
    }
  }

  private Asset find(String name) throws IOException {
    Asset known = read.get(name);
    if (known != null) {
      return known;
    }
    try (InputStream in = resources.getResourceAsStream(FOLDER + name)) {
      if (in == null) {
        throw missing();
      }
      byte[] plain = in.readAllBytes();
      ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
      try (OutputStream out = new GZIPOutputStream(gzipped)) {
        out.write(plain);
      }
      Asset asset =
          new Asset(plain, gzipped.toByteArray(), '"' + DigestUtils.sha256Hex(plain) + '"');
      read.put(name, asset);
      return asset;
    }
  }

  private static HttpError missing() {
    return new HttpError(HttpError.NOT_FOUND, "The console has no such file");
  }
}
