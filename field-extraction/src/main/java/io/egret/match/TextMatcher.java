package io.egret.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A compiled {@link TextPattern}. Immutable. */
public interface TextMatcher {
  /** Tests the UTF-8 from {@code from} up to {@code to}. */
  boolean matches(byte[] text, int from, int to, WorkLimit limit);

  default boolean matches(String text, WorkLimit limit) {
    byte[] bytes = text.getBytes(UTF_8);
    return matches(bytes, 0, bytes.length, limit);
  }

  /** Whole terms that every matching text has, and that an index can therefore be asked for. */
  default Set<String> requiredTerms() {
    return Set.of();
  }

  /** The words that {@link #approximate} looks up. */
  default List<String> words() {
    return requiredTerms().stream().filter(WordIndex::isWord).toList();
  }

  /** Decides as many rows as their words can. */
  default Approximation approximate(WordIndex index) {
    BitSet possible = index.rows();
    words().forEach(word -> possible.and(index.rowsWith(word)));
    return new Approximation(new BitSet(), possible);
  }

  /** For a search: finds the parts of a matching text that are worth marking. */
  default Optional<Pattern> highlights() {
    return Optional.empty();
  }

  /**
   * False only if no text can match, given a test of which terms may be present, such as a Bloom
   * filter.
   */
  default boolean mayMatch(Predicate<String> hasTerm) {
    return requiredTerms().stream().allMatch(hasTerm);
  }
}
