package io.egret.cli.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A name and a password. */
public record Credentials(String name, String password) {
  private static final String BASIC = "Basic ";

  /** Those of an {@code Authorization} header, if it has any. */
  public static Optional<Credentials> ofHeader(@Nullable String header) {
    if (header == null || !StringUtils.startsWithIgnoreCase(header, BASIC)) {
      return Optional.empty();
    }
    String pair =
        new String(
            org.apache.commons.codec.binary.Base64.decodeBase64(header.substring(BASIC.length())),
            UTF_8);
    return Optional.of(
        new Credentials(
            StringUtils.substringBefore(pair, ":"), StringUtils.substringAfter(pair, ":")));
  }

  @Override
  public String toString() {
    return name;
  }
}
