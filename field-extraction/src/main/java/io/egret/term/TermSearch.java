package io.egret.term;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The text of a {@code CONTAINS}. White space parts it into words, and a value matches if it holds
 * every word, ignoring case, without a term running on at either end.
 *
 * <p>A word runs from its first term to its last, so the punctuation in {@code 10.0.0.1} counts and
 * that around {@code (error)} does not. With a {@code *} at its end, a word runs up to that, and
 * anything may follow.
 */
public final class TermSearch {
  private static final Pattern WHITE_SPACE = Pattern.compile("\\p{IsWhite_Space}+");

  private final List<Word> words;

  private TermSearch(List<Word> words) {
    this.words = words;
  }

  /** Reads a search. One without any term matches every value. */
  public static TermSearch parse(String text) {
    List<Word> words = new ArrayList<>();
    for (String word : WHITE_SPACE.split(Terms.fold(text), -1)) {
      List<String> terms = Terms.of(word);
      if (!terms.isEmpty()) {
        String last = terms.get(terms.size() - 1);
        int end = word.lastIndexOf(last) + last.length();
        boolean starred = word.endsWith("*");
        int star = starred ? word.indexOf('*', end) : end;
        String literal = word.substring(word.indexOf(terms.get(0)), star);
        words.add(new Word(literal, starred && star == end));
      }
    }
    return new TermSearch(words);
  }

  /** Whole terms that every matching value has, and that an index can therefore be asked for. */
  public Set<String> requiredTerms() {
    Set<String> required = new LinkedHashSet<>();
    for (Word word : words) {
      List<String> terms = Terms.of(word.text);
      required.addAll(word.prefix ? terms.subList(0, terms.size() - 1) : terms);
    }
    return required;
  }

  public boolean matches(String value) {
    String folded = Terms.fold(value);
    return words.stream().allMatch(word -> word.standsIn(folded));
  }

  private record Word(String text, boolean prefix) {
    boolean standsIn(String value) {
      for (int at = value.indexOf(text); at >= 0; at = value.indexOf(text, at + 1)) {
        if (!Terms.isInsideTerm(value, at)
            && (prefix || !Terms.isInsideTerm(value, at + text.length()))) {
          return true;
        }
      }
      return false;
    }
  }
}
