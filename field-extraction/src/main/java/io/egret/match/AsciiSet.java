package io.egret.match;

import io.egret.text.ByteSearch;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Some ASCII characters, and searches for them in ASCII text. Immutable. */
final class AsciiSet {
  private static final int SIZE = 128;

  private final boolean[] members = new boolean[SIZE];

  /** The members if they are one or two, which a search can take eight bytes at a step. */
  private final int[] fewMembers;

  /** The same for the others, as in {@code [^"]}. */
  private final int[] fewOthers;

  AsciiSet(IntPredicate isMember) {
    for (int character = 0; character < SIZE; character++) {
      members[character] = isMember.test(character);
    }
    fewMembers = few(true);
    fewOthers = few(false);
  }

  boolean has(int character) {
    return members[character];
  }

  AsciiSet or(AsciiSet other) {
    return new AsciiSet(character -> has(character) || other.has(character));
  }

  /** The index of the first member, or {@code to}. */
  int firstMember(byte[] text, int from, int to) {
    return first(true, fewMembers, text, from, to);
  }

  /** The index of the first character that is no member, or {@code to}. */
  int firstOther(byte[] text, int from, int to) {
    return first(false, fewOthers, text, from, to);
  }

  private int first(boolean isMember, int[] few, byte[] text, int from, int to) {
    if (few.length > 0) {
      return ByteSearch.indexOfEither(text, from, to, few[0], few[few.length - 1]);
    }
    int at = from;
    while (at < to && members[text[at]] != isMember) {
      at++;
    }
    return at;
  }

  private int[] few(boolean isMember) {
    int[] found = IntStream.range(0, SIZE).filter(each -> members[each] == isMember).toArray();
    return found.length <= 2 ? found : new int[0];
  }
}
