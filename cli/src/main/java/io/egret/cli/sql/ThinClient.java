package io.egret.cli.sql;

import io.egret.server.auth.Credentials;
import io.egret.store.client.ErrorMessages;
import java.io.IOException;
import java.net.SocketException;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TimeZone;
import javax.security.auth.Subject;
import org.apache.calcite.avatica.org.apache.http.conn.util.PublicSuffixMatcherLoader;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The way to a query server. It answers sooner than a driver that must first get to know HBase. */
public record ThinClient(String url, Properties properties) {
  public static ThinClient of(String url, Credentials login, ZoneId zone) {
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "user",
            login.name(),
            "password",
            login.password(),
            "zone",
            zone.getId(),
            "timesAsText",
            "true"));
    return new ThinClient(url, properties);
  }

  /** Sets up what Avatica needs for its first request, and for its first result. */
  public static void preload() {
    Object unusedDomains = PublicSuffixMatcherLoader.getDefault();
    Object unusedMessageTypes = new ProtobufTranslationImpl();
    Object unusedLocaleData = Calendar.getInstance(TimeZone.getDefault(), Locale.ROOT);
  }

  /** The server's own words for a failure, if it came from there. */
  public static Optional<String> messageIn(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .map(cause -> StringUtils.substringAfterLast(cause.getMessage(), "Remote driver error: "))
        .filter(StringUtils::isNotEmpty)
        .findFirst()
        .or(
            () ->
                Optional.of(
                        "The query server needs a login; give --user, or under Kerberos run kinit")
                    .filter(
                        any -> ExceptionUtils.getRootCauseMessage(failure).contains("HTTP/401")));
  }

  /** Without a password, it logs in with the user's Kerberos ticket if there is one. */
  public java.sql.Connection connect() throws SQLException {
    Optional<Subject> ticket =
        properties.getProperty("password", "").isEmpty()
            ? KerberosTicket.fromCache()
            : Optional.empty();
    if (ticket.isEmpty()) {
      return connect(properties);
    }
    Properties spnego = new Properties();
    spnego.putAll(properties);
    spnego.put("authentication", "SPNEGO");
    try {
      return Subject.doAs(
          ticket.get(), (PrivilegedExceptionAction<java.sql.Connection>) () -> connect(spnego));
    } catch (PrivilegedActionException e) {
      throw (SQLException) e.getException();
    }
  }

  private java.sql.Connection connect(Properties settings) throws SQLException {
    java.sql.Connection connection =
        new org.apache.phoenix.queryserver.client.Driver().connect(url, settings);
    if (connection == null) {
      throw new SQLException("A query server's URL starts with jdbc:phoenix:thin:url=http");
    }
    return connection;
  }

  /** Whether the server could not be reached, or went away in the middle of a call. */
  public static boolean isLost(Throwable failure) {
    return ExceptionUtils.indexOfType(failure, SocketException.class) >= 0;
  }

  /** The failure to report for a server that {@link #isLost}. */
  public IOException lost(Exception cause) {
    return new NoServerException(
        "No query server answers at %s. `egret status` says whether the embedded store runs; `egret serve` logs to logs/services.log in its EGRET_DATA. An UPDATE or DELETE that was under way changes all of its events or none, so check before you repeat it"
            .formatted(StringUtils.substringBefore(StringUtils.substringAfter(url, "url="), ";")),
        cause);
  }

  private static final class NoServerException extends IOException
      implements ErrorMessages.Complete {
    private static final long serialVersionUID = 1;

    NoServerException(String message, Exception cause) {
      super(message, cause);
    }
  }
}
