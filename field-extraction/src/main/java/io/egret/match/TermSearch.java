package io.egret.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.term.EscapeDecoder;
import io.egret.term.Terms;
import io.egret.text.ByteSearch;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a {@code CONTAINS}, as a tree of phrases. {@link SearchParser} makes it. */
sealed interface TermSearch extends TextMatcher {
  boolean holds(Predicate<Phrase> occursInText);

  @Override
  default boolean matches(byte[] text, int from, int to, WorkLimit limit) {
    String decoded =
        EscapeDecoder.mayOccur(text, from, to)
            ? Terms.fold(EscapeDecoder.decode(new String(text, from, to - from, UTF_8)))
            : "";
    if (ByteSearch.isAscii(text, from, to)) {
      return holds(
          phrase ->
              phrase.occursInAscii(text, from, to, limit)
                  || (!decoded.isEmpty() && phrase.occursIn(decoded, limit)));
    }
    String folded = Terms.fold(new String(text, from, to - from, UTF_8));
    return holds(phrase -> phrase.occursIn(folded, limit) || phrase.occursIn(decoded, limit));
  }

  /** The phrases that a match may have. */
  default Stream<Phrase> wanted() {
    return Stream.empty();
  }

  @Override
  default Optional<Pattern> highlights() {
    String any = wanted().map(Phrase::toRegex).collect(Collectors.joining("|"));
    return any.isEmpty() ? Optional.empty() : Optional.of(Pattern.compile("(?iu)" + any));
  }

  private static List<String> wordsOf(List<TermSearch> parts) {
    return parts.stream().flatMap(part -> part.words().stream()).toList();
  }

  record Has(Phrase phrase, Set<String> requiredTerms) implements TermSearch {
    Has(Phrase phrase) {
      this(phrase, new LinkedHashSet<>(phrase.wholeTerms()));
    }

    @Override
    public boolean holds(Predicate<Phrase> occursInText) {
      return occursInText.test(phrase);
    }

    @Override
    public Approximation approximate(WordIndex index) {
      Approximation byTerms = TermSearch.super.approximate(index);
      if (phrase.isWord()) {
        byTerms.certain().or(byTerms.possible());
      }
      return byTerms;
    }

    @Override
    public Stream<Phrase> wanted() {
      return Stream.of(phrase);
    }
  }

  record Not(TermSearch part) implements TermSearch {
    @Override
    public boolean holds(Predicate<Phrase> occursInText) {
      return !part.holds(occursInText);
    }

    @Override
    public List<String> words() {
      return part.words();
    }

    @Override
    public Approximation approximate(WordIndex index) {
      Approximation opposite = part.approximate(index);
      Approximation result = new Approximation(index.rows(), index.rows());
      result.certain().andNot(opposite.possible());
      result.possible().andNot(opposite.certain());
      return result;
    }
  }

  /** Without parts, it matches every text. */
  record All(List<TermSearch> parts) implements TermSearch {
    @Override
    public boolean holds(Predicate<Phrase> occursInText) {
      for (TermSearch part : parts) {
        if (!part.holds(occursInText)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public Set<String> requiredTerms() {
      return parts.stream()
          .flatMap(part -> part.requiredTerms().stream())
          .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public boolean mayMatch(Predicate<String> hasTerm) {
      return parts.stream().allMatch(part -> part.mayMatch(hasTerm));
    }

    @Override
    public List<String> words() {
      return wordsOf(parts);
    }

    @Override
    public Approximation approximate(WordIndex index) {
      Approximation result = new Approximation(index.rows(), index.rows());
      parts.forEach(part -> result.intersect(part.approximate(index)));
      return result;
    }

    @Override
    public Stream<Phrase> wanted() {
      return parts.stream().flatMap(TermSearch::wanted);
    }
  }

  record Any(List<TermSearch> parts) implements TermSearch {
    @Override
    public boolean holds(Predicate<Phrase> occursInText) {
      for (TermSearch part : parts) {
        if (part.holds(occursInText)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public boolean mayMatch(Predicate<String> hasTerm) {
      return parts.stream().anyMatch(part -> part.mayMatch(hasTerm));
    }

    @Override
    public List<String> words() {
      return wordsOf(parts);
    }

    @Override
    public Approximation approximate(WordIndex index) {
      Approximation result = new Approximation(new BitSet(), new BitSet());
      parts.forEach(part -> result.unite(part.approximate(index)));
      return result;
    }

    @Override
    public Stream<Phrase> wanted() {
      return parts.stream().flatMap(TermSearch::wanted);
    }
  }
}
