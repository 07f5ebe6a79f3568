package io.egret.match;

import io.egret.match.RegexToken.Anchor;
import io.egret.match.RegexToken.Atom;
import io.egret.match.RegexToken.Mark;
import io.egret.match.RegexToken.Repeat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts an expression into tokens where RE2/J would, whose own parser is private. It takes any text,
 * and leaves it to RE2/J to find errors of syntax.
 */
final class RegexScanner {
  /** Old Cyrillic letters that the JDK knows and RE2/J does not. Folding their case never ends. */
  private static final int FIRST_UNFOLDABLE = 0x1C80;

  private static final int LAST_UNFOLDABLE = 0x1C88;

  private static final Pattern REPEAT =
      Pattern.compile(
          "(?:[*+?]|\\{(?<least>0|[1-9]\\d{0,7})(?<comma>,(?<most>0|[1-9]\\d{0,7})?)?\\})(?<lazy>\\?)?");
  private static final Pattern FLAGS =
      Pattern.compile("\\(\\?(?<on>[imsU]*)(?:-(?<off>[imsU]*))?(?<end>[:)])");
  private static final Pattern CAPTURE = Pattern.compile("\\((?:\\?P?<\\w+>)?");
  private static final Pattern QUOTE = Pattern.compile("(?s)\\\\Q(?<text>.*?)(?:\\\\E|\\z)");
  private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[AzbB]");
  private static final Pattern NAMED_CLASS =
      Pattern.compile("\\\\(?:[dDsSwW]|[pP](?:\\{[^}]*\\}|.))|\\[:\\^?\\w+:\\]");
  private static final Pattern CHARACTER =
      Pattern.compile(
          "(?s)\\\\x\\{0*(?<hex>\\p{XDigit}{1,6})\\}|\\\\x\\p{XDigit}{2}|\\\\[0-7]{1,3}|\\\\?(?<plain>.)");

  private final String regex;
  private final Matcher found;
  private final List<RegexToken> tokens = new ArrayList<>();
  private final Deque<String> outerFlags = new ArrayDeque<>();
  private String flags = "";
  private int at;

  private RegexScanner(String regex) {
    this.regex = regex;
    this.found = CHARACTER.matcher(regex);
  }

  /** Throws an {@link IllegalArgumentException} for a character on which RE2/J would hang. */
  static List<RegexToken> tokensOf(String regex) {
    RegexScanner scanner = new RegexScanner(regex);
    while (scanner.at < regex.length()) {
      scanner.readToken();
    }
    return scanner.tokens;
  }

  private void readToken() {
    if (take(REPEAT)) {
      tokens.add(repeat());
    } else if (take(FLAGS)) {
      setFlags();
    } else if (take(CAPTURE)) {
      outerFlags.push(flags);
      tokens.add(Mark.OPEN_CAPTURE);
    } else if (take(")")) {
      flags = outerFlags.isEmpty() ? flags : outerFlags.pop();
      tokens.add(Mark.CLOSE);
    } else if (take("|")) {
      tokens.add(Mark.BAR);
    } else if (take(ANCHOR)) {
      tokens.add(new Anchor(found.group(), flags));
    } else if (take(QUOTE)) {
      for (int character : found.group("text").codePoints().toArray()) {
        checkFolds(character, character);
        tokens.add(new Atom("\\x{" + Integer.toHexString(character) + "}", flags));
      }
    } else {
      readAtom();
    }
  }

  private Repeat repeat() {
    boolean lazy = (found.group("lazy") != null) != flags.contains("U");
    if (found.group("least") == null) {
      char sign = regex.charAt(found.start());
      return new Repeat(sign == '+' ? 1 : 0, sign == '?' ? 1 : Repeat.UNBOUNDED, lazy);
    }
    int least = Integer.parseInt(found.group("least"));
    if (found.group("most") != null) {
      return new Repeat(least, Integer.parseInt(found.group("most")), lazy);
    }
    return new Repeat(least, found.group("comma") == null ? least : Repeat.UNBOUNDED, lazy);
  }

  private void setFlags() {
    if (found.group("end").equals(":")) {
      outerFlags.push(flags);
      tokens.add(Mark.OPEN);
    }
    flags += found.group("on");
    String off = found.group("off");
    for (int i = 0; off != null && i < off.length(); i++) {
      flags = flags.replace(off.substring(i, i + 1), "");
    }
  }

  private void readAtom() {
    int start = at;
    if (take("[")) {
      take("^");
      // A bracket that comes first is a member.
      do {
        readMember(true);
      } while (at < regex.length() && !take("]"));
    } else {
      readMember(false);
    }
    tokens.add(new Atom(regex.substring(start, at), flags));
  }

  private void readMember(boolean inClass) {
    if (!take(NAMED_CLASS)) {
      int low = readCharacter();
      boolean isRange = inClass && !regex.startsWith("-]", at) && take("-");
      checkFolds(low, isRange ? readCharacter() : low);
    }
  }

  /** The code point, which is exact only above the first 512. */
  private int readCharacter() {
    if (!take(CHARACTER)) {
      return 0;
    }
    if (found.group("hex") != null) {
      return Integer.parseInt(found.group("hex"), 16);
    }
    return found.group("plain") == null ? 0 : found.group("plain").codePointAt(0);
  }

  private void checkFolds(int low, int high) {
    if (low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE && flags.contains("i")) {
      throw new IllegalArgumentException(
          "(?i) cannot apply to U+%X to U+%X; put the character or range in (?-i:...)"
              .formatted(FIRST_UNFOLDABLE, LAST_UNFOLDABLE));
    }
  }

  private boolean take(String text) {
    boolean isNext = regex.startsWith(text, at);
    at += isNext ? text.length() : 0;
    return isNext;
  }

  private boolean take(Pattern pattern) {
    boolean isNext = found.usePattern(pattern).region(at, regex.length()).lookingAt();
    at = isNext ? found.end() : at;
    return isNext;
  }
}
