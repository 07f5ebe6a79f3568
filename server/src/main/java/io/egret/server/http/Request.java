package io.egret.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.egret.server.auth.Credentials;
import io.egret.server.session.UserSession;
import io.egret.store.client.AccessDenials;
import io.egret.time.Micros;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.protocol.http.HttpAttachments;
import io.undertow.util.HeaderMap;
import io.undertow.util.HttpString;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.xnio.IoUtils;
import org.xnio.XnioExecutor;

/** One HTTP request and its answer, on a thread that may block. */
public final class Request implements AutoCloseable {
  public static final ObjectMapper JSON = new ObjectMapper();

  /** Frees the memory of a client that stalls or trickles. */
  private static final Duration BODY_LIMIT = Duration.ofMinutes(2);

  /** Short lines and fields take far more memory as events than as bytes. */
  private static final int EVENT_HEAP_FACTOR = 8;

  private static final long MAX_EVENT_HEAP_BYTES = 32 << 20;

  /** An answer up to this size is held until the handler has returned. */
  private static final int SHORT_ANSWER_BYTES = 4 << 10;

  private final HttpServerExchange exchange;
  private final RequestLogin login;
  private final BodyMemory.Share memory;
  private final long received = Micros.now();
  private Function<String, @Nullable String> pathParts = name -> null;
  private byte[] head = {};
  private byte @Nullable [] shortAnswer;

  Request(HttpServerExchange exchange, RequestLogin login, BodyMemory.Share memory) {
    this.exchange = exchange;
    this.login = login;
    this.memory = memory;
  }

  public String method() {
    return exchange.getRequestMethod().toString();
  }

  public String path() {
    return exchange.getRequestPath();
  }

  /** What stands for {@code {name}} in the route's path. */
  public Optional<String> pathPart(String name) {
    return Optional.ofNullable(pathParts.apply(name));
  }

  public Optional<String> header(String name) {
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
  }

  /** Whether the header has this text, in any letter case. */
  public boolean headerHas(String name, String text) {
    return StringUtils.containsIgnoreCase(header(name).orElse(""), text);
  }

  public Map<String, Deque<String>> parameters() {
    return exchange.getQueryParameters();
  }

  /** Empty if it is missing, or has no value. */
  public Optional<String> parameter(String name) {
    return Optional.ofNullable(parameters().get(name))
        .map(Deque::peekLast)
        .filter(value -> !value.isEmpty());
  }

  /** In microseconds. */
  public long received() {
    return received;
  }

  public InetAddress clientAddress() {
    return exchange.getSourceAddress().getAddress();
  }

  /** For a request whose body has been read. */
  public ClientSocket socket() {
    return new ClientSocket(exchange);
  }

  public RequestLogin login() {
    return login;
  }

  /** Logs in by the request's headers or, without any, by these credentials. */
  public Optional<UserSession> logIn(Optional<Credentials> otherwise) throws IOException {
    return login.logIn(otherwise);
  }

  public UserSession requireLogin(Optional<Credentials> otherwise) throws IOException {
    return logIn(otherwise)
        .orElseThrow(
            () ->
                new HttpError(
                    HttpError.UNAUTHORIZED,
                    "Log in with a token, or with a user's name and password"));
  }

  /** The first bytes of the body as it was sent, which take no share of the memory. */
  public byte[] peek(int bytes) throws IOException {
    head = withinTime(() -> exchange.getInputStream().readNBytes(bytes));
    return head;
  }

  /** The whole body, decompressed as its {@code Content-Encoding} says. */
  public byte[] body() throws IOException {
    return body(false);
  }

  /** The same for a protocol whose bodies are a block of snappy, whether or not they say so. */
  public byte[] snappyBody() throws IOException {
    return body(true);
  }

  /** How much memory the events of its body may take before they are written. */
  public long eventHeapBytes() {
    return Math.min(EVENT_HEAP_FACTOR * memory.bytes(), MAX_EVENT_HEAP_BYTES);
  }

  public void setHeader(String name, String value) {
    exchange.getResponseHeaders().put(new HttpString(name), value);
  }

  public void addHeader(String name, String value) {
    exchange.getResponseHeaders().add(new HttpString(name), value);
  }

  /** Headers that follow a streamed answer. */
  public void setTrailers(String name, List<String> values) {
    exchange.putAttachment(
        HttpAttachments.RESPONSE_TRAILERS, new HeaderMap().putAll(new HttpString(name), values));
  }

  /** Answers with a status alone. */
  public void reply(int status) {
    exchange.setStatusCode(status);
    shortAnswer = new byte[0];
  }

  public void reply(int status, String contentType, byte[] body) throws IOException {
    exchange.setResponseContentLength(body.length);
    if (body.length <= SHORT_ANSWER_BYTES) {
      describeAnswer(status, contentType);
      shortAnswer = body;
    } else {
      stream(status, contentType).write(body);
    }
  }

  public void replyText(int status, String text) throws IOException {
    reply(status, "text/plain; charset=utf-8", (text + "\n").getBytes(UTF_8));
  }

  /** Answers with a JSON object, whose keys are sorted. */
  public void replyJson(int status, Map<String, ?> values) throws IOException {
    reply(
        status,
        "application/json",
        (JSON.writeValueAsString(new TreeMap<>(values)) + "\n").getBytes(UTF_8));
  }

  /** Begins an answer of unknown length, which ends when the handler returns. */
  public OutputStream stream(int status, String contentType) {
    describeAnswer(status, contentType);
    shortAnswer = null;
    return exchange.getOutputStream();
  }

  /** Closes the connection, so that the client sees that an answer under way is not whole. */
  public void abort() {
    IoUtils.safeClose(exchange.getConnection());
  }

  /** Gives back the memory of the body, which must no longer be in use. */
  @Override
  public void close() {
    memory.close();
  }

  /**
   * Sends a short answer, from the connection's I/O thread if that cannot block. While any other
   * thread ends an exchange, Undertow's I/O thread spins, which is slow when all cores are busy.
   */
  void finish() throws IOException {
    if (shortAnswer != null && exchange.isRequestComplete()) {
      ByteBuffer answer = ByteBuffer.wrap(shortAnswer);
      exchange.getInputStream().close();
      exchange.startBlocking(null);
      exchange.dispatch(exchange.getIoThread(), () -> exchange.getResponseSender().send(answer));
    } else if (shortAnswer != null) {
      exchange.getOutputStream().write(shortAnswer);
    }
  }

  boolean isSecure() {
    return exchange.isSecure();
  }

  boolean hasBegunAnswer() {
    return exchange.isResponseStarted();
  }

  int status() {
    return exchange.getStatusCode();
  }

  void matched(Function<String, @Nullable String> parts) {
    pathParts = parts;
  }

  private void describeAnswer(int status, String contentType) {
    exchange.setStatusCode(status);
    setHeader("Content-Type", contentType);
    setHeader("X-Content-Type-Options", "nosniff");
  }

  private byte[] body(boolean isSnappy) throws IOException {
    RequestBody.requireWithinLimit(exchange.getRequestContentLength());
    String encoding =
        header("Content-Encoding")
            .filter(name -> !name.isBlank())
            .orElse("identity")
            .toLowerCase(Locale.ROOT);
    InputStream all =
        new SequenceInputStream(
            new ByteArrayInputStream(head), new CloseShieldInputStream(exchange.getInputStream()));
    return withinTime(
        () -> RequestBody.read(all, encoding, isSnappy || encoding.equals("snappy"), memory));
  }

  private byte[] withinTime(AccessDenials.Call<byte[]> read) throws IOException {
    XnioExecutor.Key limit =
        exchange.getIoThread().executeAfter(this::abort, BODY_LIMIT.toSeconds(), TimeUnit.SECONDS);
    try {
      return read.run();
    } finally {
      limit.remove();
    }
  }
}
