package io.egret.server.http;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;

/**
 * The server's Prometheus metrics. No label names a set or a user, since anyone may read them.
 * Thread-safe.
 */
public final class Metrics {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter requests =
      Counter.builder()
          .name("egret_http_requests_total")
          .help("Requests, by protocol and status")
          .labelNames("protocol", "status")
          .register(registry);
  private final Counter events =
      Counter.builder()
          .name("egret_events_total")
          .help("Events that were sent, by protocol and by what became of them")
          .labelNames("protocol", "outcome")
          .register(registry);

  public Metrics() {
    JvmMemoryMetrics.builder().register(registry);
    JvmGarbageCollectorMetrics.builder().register(registry);
    ProcessMetrics.builder().register(registry);
  }

  public void countEvents(String protocol, long added, long alreadyStored, long refused) {
    events.labelValues(protocol, "added").inc(added);
    events.labelValues(protocol, "already_stored").inc(alreadyStored);
    events.labelValues(protocol, "refused").inc(refused);
  }

  /** Counts an event that was dropped for lack of room, and whose sender cannot be told. */
  public void countDropped(String protocol) {
    events.labelValues(protocol, "dropped").inc();
  }

  /** Answers in Prometheus's text format. */
  public void reply(Request request) throws IOException {
    request.login().requireOwnHostOrLogin();
    PrometheusTextFormatWriter text = PrometheusTextFormatWriter.create();
    text.write(request.stream(200, text.getContentType()), registry.scrape());
  }

  void countRequest(String protocol, int status) {
    requests.labelValues(protocol, Integer.toString(status)).inc();
  }
}
