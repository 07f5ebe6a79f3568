package io.egret.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Salted hashes of passwords. The first part of a hash names its format:
 *
 * <ul>
 *   <li>{@code SCRAM-SHA-256$iterations$salt$storedKey$serverKey} is written today.
 *   <li>{@code PBKDF2WithHmacSHA256$iterations$salt$hash} is release 1's.
 * </ul>
 */
public final class Passwords {
  private static final String PBKDF2 = "PBKDF2WithHmacSHA256";

  /** The most that pgjdbc accepts by default. A hash records its own, so this may change. */
  private static final int ITERATIONS = 100_000;

  private static final int HASH_BITS = 256;
  private static final int TOKEN_BYTES = 16;

  private Passwords() {}

  public static String hash(String password) {
    return hash(password, ITERATIONS, randomToken());
  }

  static boolean matches(String password, String hash) {
    String[] parts = StringUtils.split(hash, '$');
    int iterations = Integer.parseInt(parts[1]);
    return isVerifier(hash)
        ? areEqual(hash(password, iterations, parts[2]), hash)
        : areEqual(HexFormat.of().formatHex(pbkdf2(password, iterations, parts[2])), parts[3]);
  }

  static boolean isVerifier(String hash) {
    return hash.startsWith(ScramVerifier.SCHEME);
  }

  /** Release 1's hash is SCRAM's salted password, so it gives a verifier too. */
  static ScramVerifier verifierOf(String hash) {
    String[] parts = StringUtils.split(hash, '$');
    int iterations = Integer.parseInt(parts[1]);
    byte[] key = HexFormat.of().parseHex(parts[3]);
    return isVerifier(hash)
        ? new ScramVerifier(iterations, parts[2], key, HexFormat.of().parseHex(parts[4]))
        : ScramVerifier.ofSalted(iterations, parts[2], key);
  }

  /** A hash that no password matches. It looks like a user's, and is the same for the same seed. */
  static String decoy(String seed) {
    return ScramVerifier.ofSalted(
            ITERATIONS,
            DigestUtils.sha256Hex(seed).substring(0, 2 * TOKEN_BYTES),
            randomToken().getBytes(UTF_8))
        .format();
  }

  static String randomToken() {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    return HexFormat.of().formatHex(token);
  }

  /** Compares in constant time, so that timing does not reveal where they differ. */
  static boolean areEqual(String one, String other) {
    return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }

  static String hash(String password, int iterations, String salt) {
    return ScramVerifier.ofSalted(
            iterations, salt, pbkdf2(ScramVerifier.normalize(password), iterations, salt))
        .format();
  }

  private static byte[] pbkdf2(String password, int iterations, String salt) {
    try {
      PBEKeySpec key =
          new PBEKeySpec(password.toCharArray(), salt.getBytes(UTF_8), iterations, HASH_BITS);
      return SecretKeyFactory.getInstance(PBKDF2).generateSecret(key).getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + PBKDF2, e);
    }
  }
}
