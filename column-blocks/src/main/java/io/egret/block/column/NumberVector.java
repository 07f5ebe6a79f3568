package io.egret.block.column;

import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.encoding.IntegerSequence;
import io.egret.block.encoding.Integers;
import io.egret.block.encoding.LongDictionary;
import io.egret.value.ValueKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Integers or scaled decimals, with the few values that are neither kept aside as text. */
final class NumberVector extends ValueVector {
  /**
   * The unscaled values. At the position of a non-numeric value, this holds a meaningless filler.
   */
  private final IntegerSequence units;

  private final @Nullable DecimalScales decimals;
  private final NonNumericValues nonNumeric;
  private @Nullable TextVector asText;

  NumberVector(
      IntegerSequence units, @Nullable DecimalScales decimals, NonNumericValues nonNumeric) {
    this.units = units;
    this.decimals = decimals;
    this.nonNumeric = nonNumeric;
  }

  static NumberVector read(ByteSource in, int size, int encoding) throws CorruptBlockException {
    IntegerSequence units = Integers.read(in, size);
    DecimalScales decimals = encoding == DECIMALS ? DecimalScales.read(in, size) : null;
    return new NumberVector(units, decimals, NonNumericValues.read(in, size));
  }

  @Override
  void write(ByteSink out) {
    out.writeByte(decimals == null ? INTEGERS : DECIMALS);
    Integers.write(out, units.toArray());
    if (decimals != null) {
      decimals.write(out);
    }
    nonNumeric.write(out);
  }

  /** Whether every number here is written as {@link Long#toString} writes it. */
  boolean hasOnlyPlainIntegers() {
    return decimals == null && nonNumeric.values.numbers().all().isEmpty();
  }

  @Override
  public int size() {
    return units.size();
  }

  @Override
  public String text(int position) {
    String text = nonNumeric.at(position);
    if (text != null) {
      return text;
    }
    long value = units.toArray()[position];
    return decimals == null ? Long.toString(value) : decimals.text(value, position);
  }

  @Override
  public void appendTo(TextsBuilder out, int position) {
    int index = nonNumeric.indexOf(position);
    if (index >= 0) {
      nonNumeric.values.appendTo(out, index);
    } else if (decimals == null) {
      out.appendDecimal(units.toArray()[position], 0);
    } else {
      decimals.appendTo(out, units.toArray()[position], position);
    }
  }

  @Override
  public TextVector asText() {
    if (asText == null) {
      asText = decimals == null || decimals.isUniform() ? textByUnits() : textByValue(decimals);
    }
    return asText;
  }

  @Override
  public @Nullable FixedPoint fixedPoint() {
    int scale = decimals == null ? 0 : decimals.commonScale();
    if (scale < 0 || !nonNumeric.values.numbers().all().isEmpty()) {
      return null;
    }
    BitSet positions = new BitSet(size());
    positions.set(0, size());
    for (int position : nonNumeric.positions) {
      positions.clear(position);
    }
    return new FixedPoint(units, scale, positions);
  }

  @Override
  public int[] mapTexts(TextFunction function) {
    int[] ofTexts = nonNumeric.values.mapTexts(function);
    int[] results = new int[size()];
    for (int index = 0; index < ofTexts.length; index++) {
      results[nonNumeric.positions[index]] = ofTexts[index];
    }
    return results;
  }

  @Override
  public Set<ValueKind> kinds() {
    Set<ValueKind> kinds = nonNumeric.values.kinds();
    BitSet regular = (BitSet) numbers().all().clone();
    for (int position : nonNumeric.positions) {
      regular.clear(position);
    }
    if (regular.intersects(numbers().integers())) {
      kinds.add(ValueKind.INTEGER);
    }
    regular.andNot(numbers().integers());
    if (!regular.isEmpty()) {
      kinds.add(ValueKind.FRACTION);
    }
    return kinds;
  }

  @Override
  Numbers readNumbers() {
    long[] unscaled = units.toArray();
    if (nonNumeric.positions.length == 0) {
      return decimals == null ? Numbers.ofIntegers(unscaled) : decimals.numbers(unscaled);
    }
    Numbers ofText = nonNumeric.values.numbers();
    // A value kept as text may still be a number, such as 007. It overwrites its filler, so copy
    // the array: the filler must be stored unchanged.
    Numbers numbers =
        decimals == null
            ? Numbers.ofIntegers(ofText.all().isEmpty() ? unscaled : unscaled.clone())
            : decimals.numbers(unscaled);
    for (int i = 0; i < nonNumeric.positions.length; i++) {
      numbers.set(nonNumeric.positions[i], ofText.get(i));
    }
    return numbers;
  }

  /** Where equal units are written alike, a text is made for each distinct one only. */
  private TextVector textByUnits() {
    long[] unscaled = units.toArray();
    LongDictionary distinct = new LongDictionary();
    int[] codes = new int[unscaled.length];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = distinct.add(unscaled[i]);
    }
    List<String> entries = new ArrayList<>();
    for (long value : distinct.values()) {
      entries.add(decimals == null ? Long.toString(value) : decimals.text(value, 0));
    }
    return withNonNumeric(entries, codes);
  }

  private TextVector textByValue(DecimalScales written) {
    long[] unscaled = units.toArray();
    Map<String, Integer> distinct = new LinkedHashMap<>();
    int[] codes = new int[unscaled.length];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = distinct.computeIfAbsent(written.text(unscaled[i], i), text -> distinct.size());
    }
    return withNonNumeric(new ArrayList<>(distinct.keySet()), codes);
  }

  private TextVector withNonNumeric(List<String> entries, int[] codes) {
    for (int i = 0; i < nonNumeric.positions.length; i++) {
      codes[nonNumeric.positions[i]] = entries.size() + nonNumeric.values.codes()[i];
    }
    for (int entry = 0; entry < nonNumeric.values.entries().size(); entry++) {
      entries.add(nonNumeric.values.entries().get(entry));
    }
    return new TextVector(Texts.of(entries), codes);
  }
}
