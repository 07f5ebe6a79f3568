package io.egret.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.ingest.LoadOptions;
import io.egret.ingest.LoadPreview;
import io.egret.ingest.Loader;
import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.Progress;
import io.egret.ingest.source.Source;
import io.egret.ingest.source.UploadedFile;
import io.egret.server.http.HttpError;
import io.egret.server.http.JsonBody;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import io.egret.server.session.UserSession;
import io.egret.store.catalog.SetName;
import io.egret.store.client.ErrorMessages;
import io.egret.store.client.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.apache.commons.lang3.math.NumberUtils;
import org.slf4j.LoggerFactory;

/**
 * {@code /v1/uploads}. A file arrives in pieces and waits on disk, because how it is read may
 * depend on any part of it. It is then previewed and loaded by the code of {@code egret load}.
 */
public final class UploadsApi implements Protocol {
  private static final int PREVIEWED_EVENTS = 10;
  private static final int MAX_BODY_BYTES = 8 << 10;

  /** The end of the year 9999. */
  private static final long MAX_MILLIS = 253_402_300_799_999L;

  /** A load uses all cores and a fixed share of the heap. */
  private final Semaphore loads = new Semaphore(1);

  private final Semaphore previews = new Semaphore(4);
  private final Uploads uploads;
  private final Load load;
  private final Metrics metrics;

  /** Loads a file with a user's rights. */
  interface Load {
    FileSummary run(
        UserSession session, String set, LoadOptions options, Source file, Progress progress)
        throws IOException;
  }

  public UploadsApi(Workers workers, Metrics metrics) {
    this(
        new Uploads(Path.of(System.getProperty("java.io.tmpdir")), InstantSource.system()),
        UploadsApi::loadIntoStore,
        metrics);
    Closeable unused = workers.repeat(Duration.ofMinutes(1), uploads::discardIdle);
  }

  UploadsApi(Uploads uploads, Load load, Metrics metrics) {
    this.uploads = uploads;
    this.load = load;
    this.metrics = metrics;
  }

  @Override
  public String name() {
    return "uploads";
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.post("/v1/uploads", this::begin),
        Route.post("/v1/uploads/{id}", this::receive),
        Route.delete("/v1/uploads/{id}", this::discard),
        Route.post("/v1/uploads/{id}/preview", this::preview),
        Route.post("/v1/uploads/{id}/load", this::load));
  }

  @Override
  public boolean isAlsoUnderSet() {
    return false;
  }

  private void begin(Request request) throws IOException {
    UserSession session = logIn(request);
    JsonBody body = JsonBody.ofAtMost(MAX_BODY_BYTES, request, Set.of("name", "size", "modified"));
    long modified = 1_000 * body.count("modified", MAX_MILLIS);
    String id =
        uploads.begin(
            session.userName(),
            body.text("name", null),
            body.count("size", Long.MAX_VALUE),
            modified == 0 ? request.received() : modified);
    request.replyJson(201, Map.of("id", id));
  }

  private void receive(Request request) throws IOException {
    UploadedFile file = fileOf(request, logIn(request));
    long offset = NumberUtils.toLong(request.parameter("offset").orElse("0"), -1);
    byte[] piece = request.body();
    uploads.requireRoom(piece.length);
    file.write(offset, piece);
    request.reply(204);
  }

  private void discard(Request request) throws IOException {
    uploads.discard(logIn(request).userName(), request.pathPart("id").orElseThrow());
    request.reply(204);
  }

  private void preview(Request request) throws IOException {
    UserSession session = logIn(request);
    UploadedFile file = wholeFileOf(request, session);
    LoadOptions options = optionsOf(request);
    takeTurn(previews, "Other files are being previewed");
    try {
      LoadPreview preview =
          options.datatype().isPresent()
              ? session.withStore(
                  store -> LoadPreview.preview(file, options, store.datatypes(), PREVIEWED_EVENTS))
              : LoadPreview.preview(file, options, null, PREVIEWED_EVENTS);
      request.replyJson(200, LoadReport.ofPreview(preview));
    } finally {
      previews.release();
    }
  }

  private void load(Request request) throws IOException {
    UserSession session = logIn(request);
    UploadedFile file = wholeFileOf(request, session);
    String set = new SetName(request.parameter("set").orElse("")).text();
    LoadOptions options = optionsOf(request);
    takeTurn(loads, "Another file is being loaded");
    OutputStream out = request.stream(200, "application/x-ndjson");
    try {
      FileSummary summary =
          load.run(
              session,
              set,
              options,
              file,
              (done, total) -> report(request, session, out, done, total));
      LoadCounts counts = summary.counts();
      metrics.countEvents(
          name(), counts.added(), counts.alreadyStored(), counts.refusals().count());
      send(out, Map.of("summary", LoadReport.ofLoad(summary)));
    } catch (IOException | RuntimeException failure) {
      LoggerFactory.getLogger(UploadsApi.class).warn("The load of an upload failed", failure);
      send(out, Map.of("_error", Map.of("message", ErrorMessages.describe(failure))));
    } finally {
      loads.release();
    }
  }

  /** Stops the load if its client has gone, its login has ended or its upload is discarded. */
  private void report(
      Request request, UserSession session, OutputStream out, long done, long total) {
    try {
      if (!request.login().isStillLoggedIn(session)) {
        throw new HttpError(HttpError.UNAUTHORIZED, "The login has ended");
      }
      UploadedFile unused = fileOf(request, session);
      send(out, new TreeMap<>(Map.of("done", done, "total", total)));
    } catch (IOException e) {
      throw new UncheckedIOException(ErrorMessages.describe(e), e);
    }
  }

  private static FileSummary loadIntoStore(
      UserSession session, String set, LoadOptions options, Source file, Progress progress)
      throws IOException {
    return session.withStore(
        store ->
            new Loader(store, set, options, store.connection().getConfiguration())
                .load(file, progress)
                .files()
                .get(0));
  }

  private UploadedFile fileOf(Request request, UserSession session) throws HttpError {
    return uploads.get(session.userName(), request.pathPart("id").orElseThrow());
  }

  private UploadedFile wholeFileOf(Request request, UserSession session) throws HttpError {
    UploadedFile file = fileOf(request, session);
    if (file.received() < file.status().size()) {
      throw new HttpError(
          HttpError.BAD_REQUEST,
          "Only "
              + file.received()
              + " of the file's "
              + file.status().size()
              + " bytes have arrived");
    }
    return file;
  }

  private static UserSession logIn(Request request) throws IOException {
    UserSession session = request.requireLogin(Optional.empty());
    session.requireNoLimit();
    return session;
  }

  private static LoadOptions optionsOf(Request request) {
    LoadOptions.Builder options = LoadOptions.builder();
    request
        .parameters()
        .forEach(
            (name, values) -> {
              if (!name.equals("set")) {
                values.forEach(value -> options.set(name, value));
              }
            });
    return options.build();
  }

  private static void takeTurn(Semaphore turns, String otherwise) throws HttpError {
    if (!turns.tryAcquire()) {
      throw new HttpError(HttpError.TOO_MANY_REQUESTS, otherwise + "; try again shortly");
    }
  }

  private static void send(OutputStream out, Map<String, ?> line) throws IOException {
    out.write((Request.JSON.writeValueAsString(line) + "\n").getBytes(UTF_8));
    out.flush();
  }
}
