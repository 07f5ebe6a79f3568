package io.egret.extract;

import io.egret.text.ByteSearch;
import java.util.List;
import java.util.Map;

/**
 * The usual start of a format's lines, as words that single spaces part. In a text whose first
 * words pass these tests, some fields are known to stand at these places. So a store that keeps
 * like words together need test only the distinct ones, and parse only the odd lines.
 */
public record WordShape(List<Word> words, Map<String, Place> fields) {
  /** Tests the UTF-8 of one word, which is not empty and has no space. */
  public interface Form {
    boolean fits(byte[] text, int from, int to);
  }

  /** A word of some form that has no line end, and neither of two characters. */
  public record Word(char one, char other, Form form) {
    /** The first byte that it must not have, or {@code to}. The text may be many words. */
    public int nextForbidden(byte[] text, int from, int to) {
      return ByteSearch.indexOfEitherOrLineEnd(text, from, to, one, other);
    }
  }

  /** A word, counted from zero, without some bytes at its start and its end. */
  public record Place(int word, int before, int after) {}
}
