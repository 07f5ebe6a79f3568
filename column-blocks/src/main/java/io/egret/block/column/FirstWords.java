package io.egret.block.column;

import io.egret.block.BlockLimits;
import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSource;
import io.egret.extract.FieldValues;
import io.egret.extract.WordShape;
import io.egret.text.ByteSearch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first words of each text, straight from its {@link Lanes}. The later lanes are not unpacked,
 * no text is put together, and a word in a dictionary is tested once.
 */
public final class FirstWords {
  private final List<WordShape.Word> tests;
  private final List<Word> words = new ArrayList<>();
  private final boolean[] fits;

  /** One word of all texts: where it lies in each entry of its lane, and each text's entry. */
  private static final class Word {
    final byte[] bytes;
    final int[] entries;
    final int[] starts;
    final int[] ends;

    Word(Texts lane, int[] entries) {
      this.bytes = lane.bytes();
      this.entries = entries;
      this.starts = new int[lane.size()];
      this.ends = new int[lane.size()];
    }
  }

  private FirstWords(Lanes lanes, List<WordShape.Word> tests) {
    this.tests = tests;
    this.fits = new boolean[lanes.wordCounts.length];
    Arrays.fill(fits, true);
    for (int index = 0; index < lanes.lanes.size(); index++) {
      Lane lane = lanes.lanes.get(index);
      add(lane, lane.entriesByText(lanes.wordCounts, index));
    }
  }

  /** Reads a stored vector. Null unless it is plain text that was cut at spaces, and far enough. */
  public static @Nullable FirstWords read(ByteSource in, int size, WordShape shape)
      throws CorruptBlockException {
    int count =
        in.readByte() == ValueVector.PLAIN_TEXT ? in.readCount(1, BlockLimits.MAX_LANES) : 1;
    if (count == 1) {
      return null;
    }
    int[] missing = {shape.words().size()};
    Lanes lanes =
        Lanes.readWhile(
            in,
            size,
            count,
            lane -> {
              missing[0] -= widthOf(lane);
              return missing[0] > 0;
            });
    return lanes.separator == ' ' && missing[0] <= 0 ? new FirstWords(lanes, shape.words()) : null;
  }

  /** Whether the text has the shape. */
  public boolean fits(int text) {
    return fits[text];
  }

  /** Puts a field of a text that fits into a slot. */
  public void put(int text, WordShape.Place place, FieldValues values, int slot) {
    Word word = words.get(place.word());
    int entry = word.entries[text];
    values.put(
        slot, word.bytes, word.starts[entry] + place.before(), word.ends[entry] - place.after());
  }

  private void add(Lane lane, int[] entries) {
    int first = words.size();
    int width = widthOf(lane);
    int end = Math.min(tests.size(), first + width);
    while (words.size() < end) {
      words.add(new Word(lane.entries, entries));
    }
    // One more, which stays false, for the texts that end before this lane.
    boolean[] entryFits = new boolean[lane.entries.size() + 1];
    if (width == 1) {
      testWhole(lane.entries, first, entryFits);
    } else {
      for (int entry = 0; entry < lane.entries.size(); entry++) {
        entryFits[entry] = cut(lane.entries, entry, first, end);
      }
    }
    for (int text = 0; text < fits.length; text++) {
      fits[text] &= entryFits[entries[text]];
    }
  }

  /** Where each entry is one word, a search runs through many of them without a stop. */
  private void testWhole(Texts lane, int index, boolean[] entryFits) {
    WordShape.Word test = tests.get(index);
    Word word = words.get(index);
    byte[] bytes = lane.bytes();
    int forbidden = -1;
    int space = -1;
    for (int entry = 0; entry < lane.size(); entry++) {
      int from = lane.start(entry);
      int to = lane.end(entry);
      if (forbidden < from) {
        forbidden = test.nextForbidden(bytes, from, lane.byteCount());
      }
      if (space < from) {
        space = ByteSearch.indexOf(bytes, from, lane.byteCount(), ' ');
      }
      word.starts[entry] = from;
      word.ends[entry] = to;
      entryFits[entry] =
          from < to && forbidden > to && space > to && test.form().fits(bytes, from, to);
    }
  }

  /** Notes where an entry's words lie, and says whether they are just the ones expected. */
  private boolean cut(Texts lane, int entry, int first, int end) {
    int at = lane.start(entry);
    int to = lane.end(entry);
    for (int index = first; index < end; index++) {
      int wordEnd = ByteSearch.indexOf(lane.bytes(), at, to, ' ');
      WordShape.Word test = tests.get(index);
      if (at >= wordEnd
          || test.nextForbidden(lane.bytes(), at, wordEnd) < wordEnd
          || !test.form().fits(lane.bytes(), at, wordEnd)) {
        return false;
      }
      Word word = words.get(index);
      word.starts[entry] = at;
      word.ends[entry] = wordEnd;
      at = wordEnd + 1;
    }
    return at > to || end == tests.size();
  }

  /** Going by its first entry. A wrong guess only makes texts fail to fit. */
  private static int widthOf(Lane lane) {
    int width = 1;
    for (int at = lane.entries.start(0); at < lane.entries.end(0); at++) {
      width += lane.entries.bytes()[at] == ' ' ? 1 : 0;
    }
    return width;
  }
}
