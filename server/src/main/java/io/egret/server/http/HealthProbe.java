package io.egret.server.http;

import io.egret.store.client.AccessDenials;
import io.egret.store.client.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Tests whether HBase takes writes, for the health route of each protocol. Thread-safe. */
public final class HealthProbe {
  private static final Duration LIMIT = Duration.ofSeconds(3);

  /**
   * How long a probe's result is reused, so that HBase sees one write in this time however many
   * clients ask.
   */
  private static final Duration KEPT = Duration.ofSeconds(1);

  private final Workers workers;
  private final Workers.Chore write;
  private @Nullable Future<Boolean> probe;
  private long probedAt;

  /** Takes a write that changes nothing. */
  public HealthProbe(Workers workers, Workers.Chore write) {
    this.workers = workers;
    this.write = write;
  }

  /** A route that gives this answer while HBase takes writes, and else its protocol's 503. */
  public Route route(String path, Route.Handler healthy) {
    return Route.get(
        path,
        request -> {
          requireHealthy();
          healthy.handle(request);
        });
  }

  private void requireHealthy() throws HttpError {
    try {
      latestProbe().get(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LoggerFactory.getLogger(HealthProbe.class).warn("The health probe failed", e);
      throw new HttpError(HttpError.UNAVAILABLE, "HBase does not take writes");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new HttpError(HttpError.UNAVAILABLE, "The server is stopping");
    }
  }

  private synchronized Future<Boolean> latestProbe() {
    if (probe == null || (probe.isDone() && System.nanoTime() - probedAt > KEPT.toNanos())) {
      probedAt = System.nanoTime();
      // A server that is not a superuser is denied the write, which also shows that HBase is up.
      probe = workers.start(() -> AccessDenials.orElse(this::write, true));
    }
    return probe;
  }

  private boolean write() throws IOException {
    write.run();
    return true;
  }
}
