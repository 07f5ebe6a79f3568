package io.egret.match;

import java.util.BitSet;

/**
 * Tells which rows' texts have a word, which here is a term of ASCII letters. A word that shows
 * only once escapes are decoded counts too. The caller may change the sets that it gets.
 */
public interface WordIndex {
  /** The rows that have a text. */
  BitSet rows();

  BitSet rowsWith(String word);

  /** Takes a folded term. */
  static boolean isWord(String term) {
    return term.chars().allMatch(letter -> letter >= 'a' && letter <= 'z');
  }
}
