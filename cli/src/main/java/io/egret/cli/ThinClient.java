package io.egret.cli;

import io.egret.cli.users.Credentials;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The way to a query server. It answers sooner than a driver that must first get to know HBase. */
record ThinClient(String url, Properties properties) {
  static ThinClient of(String url, Credentials login, ZoneId zone) {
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

  /** The server's own words for a failure, if it came from there. */
  static Optional<String> messageIn(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .map(cause -> StringUtils.substringAfterLast(cause.getMessage(), "Remote driver error: "))
        .filter(StringUtils::isNotEmpty)
        .findFirst();
  }

  java.sql.Connection connect() throws SQLException {
    java.sql.Connection connection =
        new org.apache.phoenix.queryserver.client.Driver().connect(url, properties);
    if (connection == null) {
      throw new SQLException("A query server's URL starts with jdbc:phoenix:thin:url=http");
    }
    // Closing is how a thin client stops the statement that is running.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> closeQuietly(connection)));
    return connection;
  }

  private static void closeQuietly(java.sql.Connection connection) {
    try {
      connection.close();
    } catch (SQLException serverGone) {
      // Then nothing runs there either.
    }
  }
}
