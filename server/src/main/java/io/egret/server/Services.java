package io.egret.server;

import io.egret.jdbc.EgretDriver;
import io.egret.server.auth.Logins;
import io.egret.server.auth.UserFile;
import io.egret.server.avatica.Spnego;
import io.egret.server.session.Sessions;
import io.egret.server.session.UserSession;
import io.egret.store.Maintenance;
import io.egret.store.Store;
import io.egret.store.client.ErrorMessages;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.net.DNS;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.LoggerFactory;

/**
 * The main class of the services' JVM. It prints one line with its endpoints or its failure, and
 * exits when its standard input closes.
 */
public final class Services {
  public static final String READY = "listening on ";

  public static final String FAILED = "failed: ";
  private static final String PREFIX = "phoenix.queryserver.";

  private Services() {}

  /**
   * Takes the configuration folder, the data folder, the log's file and the {@link ServerOptions}.
   */
  public static void main(String[] arguments) {
    try {
      Logging.toFile(Path.of(arguments[2]));
      Configuration configuration = SiteFiles.install(Path.of(arguments[0])).getConfiguration();
      ServerOptions options = ServerOptions.parse(List.of(arguments).subList(3, arguments.length));
      try (Listeners listeners =
          start(configuration, new UserFile(Path.of(arguments[1])), options)) {
        System.out.println(READY + listeners.endpoints());
        System.in.transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException | SQLException | RuntimeException e) {
      LoggerFactory.getLogger(Services.class).error("The services failed", e);
      System.out.println(FAILED + ErrorMessages.describe(e));
    }
    // Nothing is lost: whatever was acknowledged is in HBase.
    Runtime.getRuntime().halt(0);
  }

  private static Listeners start(Configuration configuration, UserFile users, ServerOptions options)
      throws IOException, SQLException {
    options.requireSafe(users, Spnego.isOn(configuration), Tls.isIn(configuration));
    if (UserGroupInformation.isSecurityEnabled()
        && !configuration.getBoolean(PREFIX + "disable.kerberos.login", false)) {
      String host =
          DNS.getDefaultHost(
              configuration.get(PREFIX + "dns.interface", "default"),
              configuration.get(PREFIX + "dns.nameserver", "default"));
      // Otherwise the ticket is renewed only after a call has failed for want of one.
      configuration.setBoolean(
          CommonConfigurationKeysPublic.HADOOP_KERBEROS_KEYTAB_LOGIN_AUTORENEWAL_ENABLED, true);
      UserGroupInformation.setConfiguration(configuration);
      SecurityUtil.login(
          configuration,
          PREFIX + "keytab.file",
          PREFIX + "kerberos.principal",
          StringUtils.removeEnd(host, "."));
    }
    Logins logins =
        new Logins(users, options.admitsOthers() || UserGroupInformation.isSecurityEnabled());
    Sessions sessions = new Sessions(logins, configuration, new EgretDriver(), "jdbc:egret:");
    UserSession own = sessions.ofServer();
    Store store = own.withStore(opened -> opened);
    Future<Boolean> unused = store.workers().start(() -> warmUp(own));
    Listeners listeners =
        new Listeners(
            options,
            configuration,
            sessions,
            Spnego.isOn(configuration)
                ? new Spnego(configuration, sessions, own.userName())
                : null);
    Maintenance.start(store, configuration);
    return listeners;
  }

  /** A process's first connection and first statement take seconds. */
  private static boolean warmUp(UserSession session) throws IOException, SQLException {
    try (java.sql.Connection connection = session.connect(Map.of());
        Statement statement = connection.createStatement()) {
      return statement.execute("SHOW DATATYPES");
    }
  }
}
