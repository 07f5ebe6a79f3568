package io.egret.cli.users;

import io.egret.store.Workers;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The users of a data folder, a line each: name, password hash and roles, with colons between. It
 * is read at every use, so a change takes effect at once.
 */
public record UserFile(Path folder) {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,63}");

  /** What is kept of a user. */
  public record Account(String passwordHash, List<String> roles) {}

  /** Throws an {@link IllegalArgumentException} unless a user can have this name. */
  public static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot name a user: use up to 64 letters, digits and _ . -");
    }
    if (name.equals(System.getProperty("user.name"))) {
      throw new IllegalArgumentException(
          name + " runs the store, and so has every right in HBase; choose another name");
    }
  }

  public SortedMap<String, Account> read() throws IOException {
    SortedMap<String, Account> accounts = new TreeMap<>();
    for (String line : Files.exists(file()) ? Files.readAllLines(file()) : List.<String>of()) {
      String[] parts = line.split(":", -1);
      if (parts.length != 3) {
        throw new IOException(file() + " has a line that is not NAME:HASH:ROLES");
      }
      accounts.put(parts[0], new Account(parts[1], List.of(StringUtils.split(parts[2], ','))));
    }
    return accounts;
  }

  public void change(Workers.Task<SortedMap<String, Account>> change) throws IOException {
    try (FileChannel lock =
        FileChannel.open(
            folder.resolve("users.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      SortedMap<String, Account> accounts = read();
      change.run(accounts);
      StringBuilder lines = new StringBuilder();
      accounts.forEach(
          (name, account) ->
              lines.append(
                  name
                      + ":"
                      + account.passwordHash()
                      + ":"
                      + String.join(",", account.roles())
                      + "\n"));
      writePrivately(file(), lines.toString());
    }
  }

  /** The password, under the empty name, of whoever can read the folder. */
  public String ownerToken() throws IOException {
    return Files.readString(tokenFile());
  }

  void renewOwnerToken() throws IOException {
    writePrivately(tokenFile(), Passwords.randomToken());
  }

  private Path file() {
    return folder.resolve("users");
  }

  private Path tokenFile() {
    return folder.resolve("owner.token");
  }

  // A temporary file is its owner's alone.
  private void writePrivately(Path target, String text) throws IOException {
    Path draft = Files.createTempFile(folder, "draft", null);
    Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
