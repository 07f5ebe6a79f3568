package io.egret.block.template;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.match.Substrings;
import io.egret.match.WordIndex;
import io.egret.match.WorkLimit;
import java.util.BitSet;
import java.util.List;

/**
 * The words of a block's templated messages, for searches that then need no message. It is made on
 * read and is never stored. Immutable.
 *
 * <p>It has a part for the fixed text, and one for each slot with words. Terms with digits are left
 * out, so thousands of paths like {@code /products/kettle-85} share a few lists of words.
 */
public final class MessageIndex implements WordIndex {
  private final BitSet rows;
  private final List<Part> parts;

  MessageIndex(BitSet rows, List<Part> parts) {
    this.rows = rows;
    this.parts = parts;
  }

  @Override
  public BitSet rows() {
    return (BitSet) rows.clone();
  }

  @Override
  public BitSet rowsWith(String word) {
    byte[] spaced = (" " + word + " ").getBytes(US_ASCII);
    long[] bits = new long[(rows.length() + Long.SIZE - 1) / Long.SIZE];
    for (Part part : parts) {
      part.mark(spaced, bits, rows.length());
    }
    return BitSet.valueOf(bits);
  }

  public long retainedBytes() {
    return rows.size() / Byte.SIZE + parts.stream().mapToLong(Part::retainedBytes).sum();
  }

  /** The words that each row has in one piece of its message. */
  static final class Part {
    private final Texts lists;

    /** For each row, the index of its list plus one, or zero. */
    private final char[] codes;

    /** Takes the number of each row's list. */
    Part(WordLists numbered, int[] listOfRow) {
      TextVector distinct = numbered.build();
      int[] codeOfList = distinct.codes();
      this.lists = distinct.entries();
      this.codes = new char[listOfRow.length];
      for (int row = 0; row < codes.length; row++) {
        codes[row] = (char) (listOfRow[row] > 0 ? codeOfList[listOfRow[row] - 1] + 1 : 0);
      }
    }

    private void mark(byte[] word, long[] bits, int rowCount) {
      WorkLimit unlimited = WorkLimit.none();
      byte[] found = new byte[lists.size() + 1];
      boolean any = false;
      for (int list = 0; list < lists.size(); list++) {
        int at =
            Substrings.indexOf(
                lists.bytes(), lists.start(list), lists.end(list), word, 0, word.length, unlimited);
        if (at != Substrings.NOT_FOUND) {
          found[list + 1] = 1;
          any = true;
        }
      }
      for (int row = 0; any && row < rowCount; row++) {
        bits[row / Long.SIZE] |= (long) found[codes[row]] << row;
      }
    }

    private long retainedBytes() {
      return lists.bytes().length
          + (long) Integer.BYTES * lists.size()
          + (long) Character.BYTES * codes.length;
    }
  }
}
