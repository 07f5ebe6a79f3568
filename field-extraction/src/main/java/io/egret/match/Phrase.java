package io.egret.match;

import io.egret.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Words that a text must have one after the other, ignoring case, with only punctuation and white
 * space between them. Mostly there is one word.
 *
 * @param words {@linkplain Terms#fold folded}, and none of them empty
 * @param openStart whether the first word may start inside a term, as {@code *exception} does
 * @param openEnd whether the last word may end inside a term, as {@code logst*} does
 */
record Phrase(List<String> words, boolean openStart, boolean openEnd) {
  private static final Pattern WHITE_SPACE = Pattern.compile("\\p{IsWhite_Space}+");

  /**
   * Reads a word or a phrase, and gives null if it has no term. A word runs from its first term to
   * its last, so the punctuation in {@code 10.0.0.1} counts and that around {@code (error)} does
   * not. With a {@code *} at an end, it runs up to that.
   */
  static @Nullable Phrase of(String text) {
    List<String> typed =
        WHITE_SPACE
            .splitAsStream(Terms.fold(text))
            .filter(word -> !Terms.of(word).isEmpty())
            .toList();
    List<String> words = new ArrayList<>();
    boolean openStart = false;
    boolean openEnd = false;
    for (String word : typed) {
      List<String> terms = Terms.of(word);
      String last = terms.get(terms.size() - 1);
      int start = word.indexOf(terms.get(0));
      int end = word.lastIndexOf(last) + last.length();
      if (words.isEmpty() && word.startsWith("*")) {
        openStart = word.charAt(start - 1) == '*';
        start = word.lastIndexOf('*', start) + 1;
      }
      if (words.size() == typed.size() - 1 && word.endsWith("*")) {
        openEnd = word.charAt(end) == '*';
        end = word.indexOf('*', end);
      }
      words.add(word.substring(start, end));
    }
    return words.isEmpty() ? null : new Phrase(words, openStart, openEnd);
  }

  /** The terms that every matching text has whole. */
  List<String> wholeTerms() {
    List<String> terms = Terms.of(String.join(" ", words));
    int from = openStart ? 1 : 0;
    return terms.subList(from, Math.max(from, terms.size() - (openEnd ? 1 : 0)));
  }

  /** Whether it is one whole word, so that a {@link WordIndex} decides it. */
  boolean isWord() {
    return words.size() == 1 && !openStart && !openEnd && WordIndex.isWord(words.get(0));
  }

  /** For showing where it stands. Letters of scripts that have spaces mark the edges of a term. */
  String toRegex() {
    String inTerm = "[\\p{LC}\\p{Nd}]";
    return (openStart ? "" : "(?<!" + inTerm + ")")
        + words.stream().map(Pattern::quote).collect(Collectors.joining("[^\\p{L}\\p{Nd}]++"))
        + (openEnd ? "" : "(?!" + inTerm + ")");
  }

  boolean occursIn(String folded, WorkLimit limit) {
    limit.spend(folded.length());
    char first = words.get(0).charAt(0);
    for (int at = folded.indexOf(first); at >= 0; at = folded.indexOf(first, at + 1)) {
      if ((openStart || !Terms.isInsideTerm(folded, at)) && matchesAt(folded, at, limit)) {
        return true;
      }
    }
    return false;
  }

  /** The fast path, which makes no string. */
  boolean occursInAscii(byte[] text, int from, int to, WorkLimit limit) {
    limit.spend(to - from);
    String word = words.get(0);
    int distance = word.length() - 1;
    int stop = to - distance;
    for (int at = from; at < stop; at++) {
      at =
          Substrings.nextCandidate(
              text, at, stop, word.charAt(0), word.charAt(distance), distance, true);
      if (at < stop
          && (openStart || at == from || !joins(text, at))
          && matchesAt(text, at, to, limit)) {
        return true;
      }
    }
    return false;
  }

  private boolean matchesAt(String text, int start, WorkLimit limit) {
    int at = start;
    for (int i = 0; i < words.size(); i++) {
      while (i > 0 && at < text.length() && !Terms.isTermCharacter(text.codePointAt(at))) {
        at += Character.charCount(text.codePointAt(at));
      }
      String word = words.get(i);
      limit.spend(word.length());
      if (!text.startsWith(word, at)) {
        return false;
      }
      at += word.length();
      if (isClosed(i) && Terms.isInsideTerm(text, at)) {
        return false;
      }
    }
    return true;
  }

  private boolean matchesAt(byte[] text, int start, int to, WorkLimit limit) {
    int at = start;
    for (int i = 0; i < words.size(); i++) {
      while (i > 0 && at < to && !Ascii.isTermCharacter(text[at])) {
        at++;
      }
      String word = words.get(i);
      int same = 0;
      while (same < word.length() && at < to && Ascii.lower(text[at]) == word.charAt(same)) {
        same++;
        at++;
      }
      limit.spend(same);
      if (same < word.length() || (isClosed(i) && at < to && joins(text, at))) {
        return false;
      }
    }
    return true;
  }

  private boolean isClosed(int word) {
    return !openEnd || word < words.size() - 1;
  }

  private static boolean joins(byte[] text, int at) {
    return Ascii.isTermCharacter(text[at - 1]) && Ascii.isTermCharacter(text[at]);
  }
}
