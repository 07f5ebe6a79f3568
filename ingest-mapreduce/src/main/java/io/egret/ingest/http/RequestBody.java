package io.egret.ingest.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** A decompressed body, which holds its share of the server's memory until it is closed. */
final class RequestBody implements AutoCloseable {
  /** Above the 10 MB that Vector batches by default, and above the largest event. */
  static final int MAX_BYTES = 16 << 20;

  /** Memory is granted in pieces of this size, and every request takes at least one. */
  static final int PIECE_BYTES = 256 << 10;

  private final Semaphore freePieces;
  private int pieces;

  RequestBody(Semaphore freePieces) {
    this.freePieces = freePieces;
  }

  byte[] read(HttpExchange exchange) throws Refusal {
    String declared = exchange.getRequestHeaders().getFirst("Content-Length");
    requireWithinLimit(declared == null ? 0 : Long.parseLong(declared));
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      InputStream in = decompressed(exchange);
      byte[] piece;
      do {
        if (!freePieces.tryAcquire()) {
          throw new Refusal(Refusal.TOO_MANY_REQUESTS, "The server is full; send it again shortly");
        }
        pieces++;
        piece = in.readNBytes(PIECE_BYTES);
        body.writeBytes(piece);
        requireWithinLimit(body.size());
      } while (piece.length == PIECE_BYTES);
    } catch (Refusal refusal) {
      throw refusal;
    } catch (IOException e) {
      throw new Refusal(Refusal.BAD_REQUEST, "The body is cut short or is not valid gzip");
    }
    return body.toByteArray();
  }

  @Override
  public void close() {
    freePieces.release(pieces);
    pieces = 0;
  }

  private static InputStream decompressed(HttpExchange exchange) throws IOException {
    String encoding =
        Objects.requireNonNullElse(
            exchange.getRequestHeaders().getFirst("Content-Encoding"), "identity");
    return switch (encoding.toLowerCase(Locale.ROOT)) {
      case "identity" -> exchange.getRequestBody();
      case "gzip", "x-gzip" -> new GzipCompressorInputStream(exchange.getRequestBody(), true);
      default ->
          throw new Refusal(
              Refusal.UNSUPPORTED_MEDIA_TYPE,
              "Content-Encoding must be gzip or absent, not " + encoding);
    };
  }

  private static void requireWithinLimit(long bytes) throws Refusal {
    if (bytes > MAX_BYTES) {
      throw new Refusal(
          Refusal.TOO_LARGE, "A body may have " + (MAX_BYTES >> 20) + " MB once decompressed");
    }
  }
}
