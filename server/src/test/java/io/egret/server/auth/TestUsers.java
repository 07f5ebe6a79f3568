package io.egret.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

/** The users of a test's folder. Each one's password is its name. */
public record TestUsers(Path folder) {
  /** A hash records its own count, and a real one takes a good part of a second. */
  private static final int ITERATIONS = 10;

  public void add(String name) throws IOException {
    setPassword(name, name);
  }

  public void setPassword(String name, String password) throws IOException {
    new UserFile(folder)
        .change(
            users ->
                users.put(
                    name,
                    new UserFile.Account(
                        Passwords.hash(password, ITERATIONS, Passwords.randomToken()), List.of())));
  }

  /** The header and its value. */
  public static String[] as(String name) {
    return new String[] {
      "Authorization",
      "Basic " + Base64.getEncoder().encodeToString((name + ":" + name).getBytes(UTF_8))
    };
  }
}
