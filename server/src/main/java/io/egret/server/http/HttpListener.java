package io.egret.server.http;

import io.egret.server.session.Sessions;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.BlockingWriteTimeoutHandler;
import io.undertow.server.handlers.HttpContinueReadHandler;
import io.undertow.util.Headers;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xnio.Options;

/** Serves HTTP on one port, with a thread for each request in progress. */
public final class HttpListener implements Closeable {
  public static final String BASIC_CHALLENGE = "Basic realm=\"Egret\", charset=\"UTF-8\"";

  private static final Logger LOG = LoggerFactory.getLogger(HttpListener.class);

  /** Further clients wait in the system's queue. */
  private static final int MAX_CONNECTIONS = 4_096;

  /** More than can be given memory for a body, so that some are free for other routes. */
  private static final int MAX_REQUESTS = 320;

  private static final int MAX_HEADER_BYTES = 64 << 10;
  private static final Duration HEADER_LIMIT = Duration.ofSeconds(30);

  /** For a client that does not read its answer. */
  private static final Duration WRITE_LIMIT = Duration.ofMinutes(5);

  /**
   * How much of a refused body is read and dropped. Closing at once would reset the client before
   * it had read the error.
   */
  private static final long MAX_DRAINED_BYTES = 4L * RequestBody.MAX_BYTES;

  private final Semaphore turns = new Semaphore(MAX_REQUESTS);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final BrowserLogins browsers = new BrowserLogins(InstantSource.system());
  private final Sessions sessions;
  private final BodyMemory memory;
  private final Route.Handler handler;
  private final Undertow server;

  /** Returns once it listens. A connection may wait for its next request for {@code idleLimit}. */
  public HttpListener(
      InetSocketAddress address,
      @Nullable SSLContext tls,
      Duration idleLimit,
      Sessions sessions,
      BodyMemory memory,
      Route.Handler handler) {
    this.sessions = sessions;
    this.memory = memory;
    this.handler = handler;
    HttpHandler root =
        BlockingWriteTimeoutHandler.builder()
            .writeTimeout(WRITE_LIMIT)
            .nextHandler(new HttpContinueReadHandler(this::admit))
            .build();
    Undertow.Builder builder =
        Undertow.builder()
            .setHandler(root)
            .setWorkerThreads(2)
            .setSocketOption(Options.CONNECTION_HIGH_WATER, MAX_CONNECTIONS)
            .setSocketOption(Options.CONNECTION_LOW_WATER, MAX_CONNECTIONS)
            .setSocketOption(Options.KEEP_ALIVE, true)
            .setServerOption(UndertowOptions.MAX_HEADER_SIZE, MAX_HEADER_BYTES)
            .setServerOption(UndertowOptions.MAX_ENTITY_SIZE, MAX_DRAINED_BYTES)
            .setServerOption(UndertowOptions.REQUEST_PARSE_TIMEOUT, (int) HEADER_LIMIT.toMillis())
            .setServerOption(UndertowOptions.NO_REQUEST_TIMEOUT, (int) idleLimit.toMillis())
            .setServerOption(UndertowOptions.IDLE_TIMEOUT, (int) Duration.ofHours(12).toMillis());
    String host = address.getAddress().getHostAddress();
    server =
        (tls == null
                ? builder.addHttpListener(address.getPort(), host)
                : builder.addHttpsListener(address.getPort(), host, tls))
            .build();
    server.start();
  }

  public int port() {
    return ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
  }

  /** Drops the requests under way, which their senders have not seen acknowledged. */
  @Override
  public void close() {
    threads.shutdownNow();
    server.stop();
  }

  private void admit(HttpServerExchange exchange) {
    if (turns.tryAcquire()) {
      exchange.dispatch(threads, this::serve);
    } else {
      exchange
          .setStatusCode(HttpError.UNAVAILABLE)
          .getResponseHeaders()
          .put(Headers.RETRY_AFTER, 1)
          .put(Headers.CONTENT_TYPE, "application/json");
      exchange
          .getResponseSender()
          .send("{\"error\":\"The server is busy; send it again shortly\"}\n");
    }
  }

  private void serve(HttpServerExchange exchange) {
    exchange.startBlocking();
    Request request =
        new Request(exchange, new RequestLogin(exchange, sessions, browsers), memory.newShare());
    try (request) {
      handler.handle(request);
      request.finish();
    } catch (IOException e) {
      LOG.debug("A client went away", e);
      request.abort();
    } finally {
      turns.release();
    }
  }
}
