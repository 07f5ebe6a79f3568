package io.egret.match;

import io.egret.match.RegexToken.Mark;
import io.egret.match.RegexToken.Repeat;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Bounds an expression's size before it is compiled. RE2/J writes every counted repeat out, so
 * {@code ((a{1000}){1000}){1000}} alone would fill the heap.
 *
 * @param atoms those that read a character
 * @param passes the instructions that read none. The matcher recurses along a chain of them
 */
record RegexSize(long atoms, long passes) {
  /** The cost of each character of text. {@code .{0,1000}} fits several times. */
  private static final int MAX_ATOMS = 20_000;

  /** Under half of what overflows a stack of one megabyte. */
  private static final int MAX_PASSES = 4_000;

  /** The compiler recurses into groups. */
  private static final int MAX_DEPTH = 100;

  /** The matcher copies the bounds of all groups for each way that it follows. */
  private static final int MAX_CAPTURES = 250;

  /** Throws an {@link IllegalArgumentException} if it is too large. */
  static RegexSize of(List<RegexToken> tokens) {
    Deque<RegexSize> groupStarts = new ArrayDeque<>();
    RegexSize size = new RegexSize(0, 0);
    // Where the item began that a repeat would apply to.
    RegexSize itemStart = size;
    int captures = 0;
    for (RegexToken token : tokens) {
      if (token instanceof Repeat repeat) {
        size = size.repeatingFrom(itemStart, repeat);
      } else if (token == Mark.OPEN || token == Mark.OPEN_CAPTURE) {
        captures += token == Mark.OPEN_CAPTURE ? 1 : 0;
        groupStarts.push(size);
        size = size.plus(0, token == Mark.OPEN_CAPTURE ? 2 : 1);
      } else if (token == Mark.CLOSE && !groupStarts.isEmpty()) {
        itemStart = groupStarts.pop();
      } else {
        itemStart = size;
        size = token instanceof RegexToken.Atom ? size.plus(1, 0) : size.plus(0, 1);
      }
      if (size.atoms > MAX_ATOMS
          || size.passes > MAX_PASSES
          || groupStarts.size() > MAX_DEPTH
          || captures > MAX_CAPTURES) {
        throw new IllegalArgumentException(
            "the regular expression is too large or too deep; use fewer or smaller {counts} and groups");
      }
    }
    return size;
  }

  private RegexSize repeatingFrom(RegexSize start, Repeat repeat) {
    int count = repeat.most() == Repeat.UNBOUNDED ? repeat.least() : repeat.most();
    long copies = Math.max(0, count - 1);
    long itemPasses = passes - start.passes;
    // The optional copies of a lone atom form no chain, as an atom stands between any two.
    long choices = repeat.least() == repeat.most() ? 0 : itemPasses == 0 ? 1 : copies + 1;
    return plus((atoms - start.atoms) * copies, itemPasses * copies + choices);
  }

  private RegexSize plus(long moreAtoms, long morePasses) {
    return new RegexSize(atoms + moreAtoms, passes + morePasses);
  }
}
