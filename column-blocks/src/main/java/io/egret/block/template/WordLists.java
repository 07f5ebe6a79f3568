package io.egret.block.template;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.egret.block.column.TextVector;
import io.egret.block.column.TextsBuilder;
import io.egret.match.WordIndex;
import io.egret.term.EscapeDecoder;
import io.egret.term.Terms;
import java.util.stream.Collectors;

/**
 * Reduces texts to their {@linkplain WordIndex words}, in lower case and with a space on each side.
 * {@code /Products/kettle-85} gives the list {@code " products kettle "}. Lists are numbered from
 * 1.
 */
final class WordLists {
  /** Stands for a text without words. */
  static final int NONE = 0;

  /** Stands for a text with escapes, or with characters outside ASCII. */
  static final int NOT_PLAIN = -1;

  private static final byte SEPARATOR = 0;
  private static final byte LETTER = 1;
  private static final byte DIGIT = 2;
  private static final byte SPECIAL = 4;
  private static final byte[] KINDS = new byte[256];

  static {
    for (int code = 0; code < KINDS.length; code++) {
      boolean special =
          code > Byte.MAX_VALUE || EscapeDecoder.mayOccur(new byte[] {(byte) code}, 0, 1);
      KINDS[code] =
          special
              ? SPECIAL
              : Character.isLetter(code) ? LETTER : Character.isDigit(code) ? DIGIT : SEPARATOR;
    }
  }

  private final TextsBuilder lists = new TextsBuilder();
  private byte[] scratch = {};
  private long bytesRead;

  /** Returns the number of the text's list, {@link #NONE} or {@link #NOT_PLAIN}. */
  int addIfPlain(byte[] text, int from, int to) {
    bytesRead += to - from;
    if (scratch.length < to - from + 2) {
      scratch = new byte[2 * (to - from + 2)];
      scratch[0] = ' ';
    }
    int end = 1;
    for (int at = from; at < to; at++) {
      int start = at;
      int kinds = 0;
      for (; at < to && KINDS[text[at] & 0xFF] != SEPARATOR; at++) {
        kinds |= KINDS[text[at] & 0xFF];
      }
      if (kinds >= SPECIAL) {
        return NOT_PLAIN;
      }
      if (kinds == LETTER) {
        while (start < at) {
          scratch[end++] = (byte) (text[start++] | 0x20);
        }
        scratch[end++] = ' ';
      }
    }
    return end == 1 ? NONE : addList(scratch, end);
  }

  /** Takes any text, which must be a whole message since an escape depends on earlier quotes. */
  int add(String message) {
    String decoded = EscapeDecoder.decode(message);
    byte[] list =
        Terms.of(decoded.equals(message) ? message : message + " " + decoded).stream()
            .filter(WordIndex::isWord)
            .distinct()
            .collect(Collectors.joining(" ", " ", " "))
            .getBytes(US_ASCII);
    return addList(list, list.length);
  }

  /** The length of all texts that {@link #addIfPlain} was given. */
  long bytesRead() {
    return bytesRead;
  }

  boolean isEmpty() {
    return lists.size() == 0;
  }

  /** The list with number {@code n} is at position {@code n - 1}. Nothing may be added after. */
  TextVector build() {
    return TextVector.of(lists.build());
  }

  private int addList(byte[] list, int length) {
    lists.add(list, 0, length);
    return lists.size();
  }
}
