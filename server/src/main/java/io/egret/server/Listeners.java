package io.egret.server;

import io.egret.server.api.EventsApi;
import io.egret.server.api.SqlApi;
import io.egret.server.api.StatusApi;
import io.egret.server.avatica.QueryServer;
import io.egret.server.avatica.Spnego;
import io.egret.server.console.ConsoleFiles;
import io.egret.server.console.QueriesApi;
import io.egret.server.console.SessionApi;
import io.egret.server.console.UploadsApi;
import io.egret.server.http.BodyMemory;
import io.egret.server.http.HealthProbe;
import io.egret.server.http.HttpListener;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Router;
import io.egret.server.postgres.PostgresServer;
import io.egret.server.postgres.wire.Limits;
import io.egret.server.session.Sessions;
import io.egret.server.shipper.Elasticsearch;
import io.egret.server.shipper.Influx;
import io.egret.server.shipper.Loki;
import io.egret.server.shipper.OpenTsdb;
import io.egret.server.shipper.Otlp;
import io.egret.server.shipper.PrometheusWrite;
import io.egret.server.shipper.SplunkHec;
import io.egret.server.syslog.SyslogServer;
import io.egret.server.syslog.SyslogWriter;
import io.egret.store.Store;
import io.egret.store.catalog.ClusterCatalog;
import io.egret.store.catalog.SavedQueryCatalog;
import io.egret.store.catalog.UserTexts;
import io.egret.store.client.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Starts and closes all of a server's network listeners. */
public final class Listeners implements Closeable {
  private static final Duration HTTP_IDLE_LIMIT = Duration.ofMinutes(5);

  /** A thin client may leave a result set for this long between two fetches. */
  private static final Duration THIN_IDLE_LIMIT = Duration.ofHours(1);

  private static final Duration RECONNECT_GRACE = Duration.ofMinutes(1);

  private final List<HttpListener> http = new ArrayList<>();
  private final PostgresServer postgres;
  private final SyslogServer syslog;
  private final Endpoints endpoints;

  /** Returns once they listen: on the wanted ports, or on others if those are taken. */
  public Listeners(
      ServerOptions options,
      Configuration configuration,
      Sessions sessions,
      @Nullable Spnego spnego)
      throws IOException, SQLException {
    SSLContext tls =
        !options.pem().isEmpty()
            ? Tls.ofPem(options.pem().get(0), options.pem().get(1))
            : Tls.isIn(configuration) ? Tls.ofKeyStore(configuration) : null;
    Endpoints wanted = options.wanted();
    Store store = sessions.ofServer().withStore(own -> own);
    Metrics metrics = new Metrics();
    BodyMemory memory = new BodyMemory();
    Router thin =
        new Router(
            List.of(new QueryServer(configuration, store.workers(), spnego, RECONNECT_GRACE)),
            metrics,
            /* takesAnyHost= */ true);
    Router api =
        new Router(
            protocols(
                store.workers(),
                new ClusterCatalog(store.connection())::probeWrite,
                new SavedQueryCatalog(store.connection()),
                metrics),
            metrics,
            options.behindProxy());

    http.add(
        Ports.listen(
            wanted.host(),
            wanted.sqlPort(),
            address -> new HttpListener(address, tls, THIN_IDLE_LIMIT, sessions, memory, thin)));
    http.add(
        Ports.listen(
            wanted.host(),
            wanted.httpPort(),
            address -> new HttpListener(address, tls, HTTP_IDLE_LIMIT, sessions, memory, api)));
    boolean needsCommandPort = tls != null || !wanted.host().equals(Endpoints.LOOPBACK);
    if (needsCommandPort) {
      http.add(
          Ports.listen(
              Endpoints.LOOPBACK,
              0,
              address -> new HttpListener(address, null, THIN_IDLE_LIMIT, sessions, memory, thin)));
    }
    postgres =
        Ports.listen(
            wanted.host(),
            wanted.postgresPort(),
            address -> new PostgresServer(address, tls, sessions, Limits.DEFAULT));
    syslog =
        new SyslogServer(
            InetAddress.getByName(wanted.syslogHost()),
            wanted.syslogPort(),
            tls,
            new SyslogWriter(sessions.ofServer(), options.syslogZone(), metrics));
    endpoints =
        new Endpoints(
            wanted.host(),
            http.get(0).port(),
            http.get(1).port(),
            wanted.syslogHost(),
            syslog.port(),
            http.get(needsCommandPort ? 2 : 0).port(),
            tls != null,
            postgres.port());
  }

  /** What the HTTP port speaks. */
  static List<Protocol> protocols(
      Workers workers, Workers.Chore probeWrite, UserTexts savedQueries, Metrics metrics) {
    HealthProbe health = new HealthProbe(workers, probeWrite);
    return List.of(
        new EventsApi(metrics),
        new SqlApi(workers),
        new StatusApi(health, metrics),
        new ConsoleFiles(Listeners.class.getClassLoader()),
        new SessionApi(),
        new QueriesApi(savedQueries),
        new UploadsApi(workers, metrics),
        new Loki(health, metrics),
        new Otlp(metrics),
        new SplunkHec(health, metrics),
        new Influx(health, metrics),
        new PrometheusWrite(metrics),
        new OpenTsdb(metrics),
        new Elasticsearch(health, metrics));
  }

  public Endpoints endpoints() {
    return endpoints;
  }

  /**
   * Waits a while for the syslog messages that are not stored yet, since nobody would send them
   * again.
   */
  @Override
  public void close() throws IOException {
    syslog.close();
    postgres.close();
    http.forEach(HttpListener::close);
  }
}
