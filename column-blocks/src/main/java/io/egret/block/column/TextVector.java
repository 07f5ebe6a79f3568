package io.egret.block.column;

import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.encoding.IntegerSequence;
import io.egret.block.encoding.Integers;
import io.egret.block.encoding.ValueRunCursor;
import io.egret.value.TimeValues;
import io.egret.value.ValueKind;
import io.egret.value.Values;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Text values, as codes into a dictionary. Two codes may stand for the same text. */
public final class TextVector extends ValueVector {

  private final Texts entries;
  private final int size;

  /** Whether the entries are simply the values, so that the codes need not be stored. */
  private final boolean plain;

  // The array is made when it is first needed.
  private final @Nullable IntegerSequence storedCodes;
  private int @Nullable [] codes;

  TextVector(Texts entries, int[] codes) {
    this(entries, codes.length, /* plain= */ false, null);
    this.codes = codes;
  }

  TextVector(Texts entries, IntegerSequence codes) {
    this(entries, codes.size(), /* plain= */ false, codes);
  }

  private TextVector(Texts values) {
    this(values, values.size(), /* plain= */ true, null);
  }

  private TextVector(Texts entries, int size, boolean plain, @Nullable IntegerSequence codes) {
    this.entries = entries;
    this.size = size;
    this.plain = plain;
    this.storedCodes = codes;
  }

  /** A dictionary if at least a quarter of the values are repeats, else plain text. */
  public static TextVector of(Texts values) {
    TextVector coded = TextDictionary.of(TextSlices.of(values), values.size() * 3 / 4);
    return coded != null ? coded : new TextVector(values);
  }

  public static TextVector plain(List<String> values) {
    return plain(Texts.of(values));
  }

  public static TextVector plain(Texts values) {
    return new TextVector(values);
  }

  static TextVector read(ByteSource in, int size, int encoding) throws CorruptBlockException {
    if (encoding == PLAIN_TEXT) {
      return new TextVector(Texts.read(in, size));
    }
    Texts entries = Texts.read(in, in.readCount(1, size));
    return new TextVector(entries, Integers.readBelow(in, size, entries.size()));
  }

  @Override
  void write(ByteSink out) {
    if (plain) {
      out.writeByte(PLAIN_TEXT);
      entries.write(out);
    } else {
      out.writeByte(DICTIONARY_TEXT);
      out.writeUnsigned(entries.size());
      entries.write(out);
      Integers.write(out, codes());
    }
  }

  public Texts entries() {
    return entries;
  }

  /** For each position, an index into the {@link #entries}. */
  public int[] codes() {
    if (codes == null) {
      codes = storedCodes != null ? storedCodes.toInts() : IntStream.range(0, size).toArray();
    }
    return codes;
  }

  /** Walks the {@link #codes} by runs; null if that takes a look at each of them. */
  public @Nullable ValueRunCursor codeRuns() {
    return storedCodes != null && storedCodes.skipsRuns() ? storedCodes.cursor() : null;
  }

  /** Compares a value with one of another vector by code point. */
  public int compare(int position, TextVector other, int otherPosition) {
    int code = codes()[position];
    int otherCode = other.codes()[otherPosition];
    return this == other && code == otherCode ? 0 : entries.compare(code, other.entries, otherCode);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public String text(int position) {
    return entries.get(codes()[position]);
  }

  @Override
  public void appendTo(TextsBuilder out, int position) {
    int entry = plain ? position : codes()[position];
    out.append(entries.bytes(), entries.start(entry), entries.end(entry));
  }

  @Override
  public TextVector asText() {
    return this;
  }

  @Override
  public @Nullable FixedPoint fixedPoint() {
    return null;
  }

  @Override
  public int[] mapTexts(TextFunction function) {
    int[] ofEntry = new int[entries.size()];
    Arrays.setAll(
        ofEntry,
        entry -> function.apply(entries.bytes(), entries.start(entry), entries.end(entry)));
    if (plain) {
      return ofEntry;
    }
    int[] results = codes().clone();
    for (int position = 0; position < size; position++) {
      results[position] = ofEntry[results[position]];
    }
    return results;
  }

  @Override
  public Set<ValueKind> kinds() {
    Set<ValueKind> kinds = EnumSet.noneOf(ValueKind.class);
    TimeValues times = new TimeValues();
    for (int entry = 0; entry < entries.size(); entry++) {
      // Once there is other text, times change nothing.
      kinds.add(entries.kindOf(entry, kinds.contains(ValueKind.TEXT) ? null : times));
    }
    return kinds;
  }

  @Override
  Numbers readNumbers() {
    @Nullable Number[] ofEntry = new Number[entries.size()];
    boolean any = false;
    for (int entry = 0; entry < ofEntry.length; entry++) {
      ofEntry[entry] = entries.mayBeNumber(entry) ? Values.number(entries.get(entry)) : null;
      any |= ofEntry[entry] != null;
    }
    Numbers numbers = Numbers.none(size);
    for (int i = 0; any && i < size; i++) {
      numbers.set(i, ofEntry[codes()[i]]);
    }
    return numbers;
  }
}
