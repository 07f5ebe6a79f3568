package io.egret.cli.users;

import io.egret.store.Denials;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.security.UserGroupInformation;

/** Decides whom a server acts as. Thread-safe. */
public final class Logins {
  private final UserFile users;
  private final boolean alwaysRequired;

  /** Phoenix keeps a connection to HBase for each of these objects, so there is one per user. */
  private final Map<String, UserGroupInformation> identities = new ConcurrentHashMap<>();

  /** Quick hashes of what has passed the slow one, since a shipper logs in with every request. */
  private final Set<String> proven = ConcurrentHashMap.newKeySet();

  /** Whom a client acts as, and whether that still holds. */
  public record Login(UserGroupInformation user, Denials.Call<Boolean> isValid) {}

  /**
   * Unless a login is always required, anyone acts as the server's own user until a user exists.
   */
  public Logins(UserFile users, boolean alwaysRequired) throws IOException {
    this.users = users;
    this.alwaysRequired = alwaysRequired;
    users.renewOwnerToken();
  }

  public Optional<Login> logIn(Optional<Credentials> given) throws IOException {
    if (isOpen()) {
      return Optional.of(new Login(UserGroupInformation.getLoginUser(), this::isOpen));
    }
    if (given.isEmpty()) {
      return Optional.empty();
    }
    String name = given.get().name();
    if (name.isEmpty() && Passwords.areEqual(given.get().password(), users.ownerToken())) {
      return Optional.of(new Login(UserGroupInformation.getLoginUser(), () -> true));
    }
    UserFile.Account account = users.read().get(name);
    if (account == null || !proves(given.get().password(), account.passwordHash())) {
      return Optional.empty();
    }
    return Optional.of(
        new Login(identityOf(name), () -> hasPassword(name, account.passwordHash())));
  }

  private boolean isOpen() throws IOException {
    return !alwaysRequired && users.read().isEmpty();
  }

  private boolean hasPassword(String name, String hash) throws IOException {
    UserFile.Account now = users.read().get(name);
    return now != null && now.passwordHash().equals(hash);
  }

  private boolean proves(String password, String hash) {
    String quick = DigestUtils.sha256Hex(hash + ":" + password);
    if (!proven.contains(quick) && Passwords.matches(password, hash)) {
      proven.add(quick);
    }
    return proven.contains(quick);
  }

  private UserGroupInformation identityOf(String name) throws IOException {
    UserGroupInformation server = UserGroupInformation.getLoginUser();
    return identities.computeIfAbsent(
        name,
        any ->
            UserGroupInformation.isSecurityEnabled()
                ? UserGroupInformation.createProxyUser(name, server)
                : UserGroupInformation.createRemoteUser(name));
  }
}
