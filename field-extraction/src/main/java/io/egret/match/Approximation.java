package io.egret.match;

import java.util.BitSet;

/**
 * What an index tells of a pattern. Only the possible rows that are not certain need their text.
 *
 * @param certain rows that match
 * @param possible rows that may match, which include the certain ones
 */
public record Approximation(BitSet certain, BitSet possible) {
  void intersect(Approximation other) {
    certain.and(other.certain);
    possible.and(other.possible);
  }

  void unite(Approximation other) {
    certain.or(other.certain);
    possible.or(other.possible);
  }
}
