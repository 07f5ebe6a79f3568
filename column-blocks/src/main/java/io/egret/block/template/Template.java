package io.egret.block.template;

import io.egret.block.encoding.ByteSink;
import io.egret.text.ByteSearch;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A text with placeholders. The line {@code 08:00:07 GET /a took 12} may have the template {@code
 * <clock> <slot 0> <slot 1> took <slot 2>}, and so may most lines of its block.
 *
 * <p>A placeholder is three bytes: {@link #MARK}, which UTF-8 never uses, its kind and an argument.
 * Any text without placeholders is therefore its own template.
 */
final class Template {
  static final int MARK = 0xFE;
  static final int PLACEHOLDER_BYTES = 3;

  /**
   * The kind that stands for a column's value. The argument is a slot. {@link TimeText} has more.
   */
  static final int COLUMN = 'c';

  final byte[] bytes;
  final int from;
  final int to;

  /** Where each placeholder starts. */
  final int[] marks;

  private final BitSet slots = new BitSet();

  /** The template in a range of an array. A placeholder that is cut short counts as fixed text. */
  Template(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    int[] found = new int[Long.BYTES];
    int count = 0;
    for (int at = nextMark(from); at + PLACEHOLDER_BYTES <= to; count++) {
      found = count < found.length ? found : Arrays.copyOf(found, 4 * count);
      found[count] = at;
      at = nextMark(at + PLACEHOLDER_BYTES);
    }
    this.marks = Arrays.copyOf(found, count);
    for (int mark : marks) {
      if (kindAt(mark) == COLUMN) {
        slots.set(argumentAt(mark));
      }
    }
  }

  static void writePlaceholder(ByteSink out, int kind, int argument) {
    out.writeByte(MARK);
    out.writeByte(kind);
    out.writeByte(argument);
  }

  int kindAt(int mark) {
    return bytes[mark + 1];
  }

  int argumentAt(int mark) {
    return bytes[mark + 2] & 0xFF;
  }

  boolean hasSlot(int slot) {
    return slots.get(slot);
  }

  /**
   * The text with spaces for each slot, and digits for each time. A time joins the letters beside
   * it into one term, as in {@code 04T08:00:07Z}.
   */
  byte[] withStandIns() {
    byte[] text = Arrays.copyOfRange(bytes, from, to);
    for (int mark : marks) {
      byte standIn = (byte) (kindAt(mark) == COLUMN ? ' ' : '0');
      Arrays.fill(text, mark - from, mark - from + PLACEHOLDER_BYTES, standIn);
    }
    return text;
  }

  private int nextMark(int at) {
    return ByteSearch.indexOf(bytes, at, to, (byte) MARK);
  }
}
