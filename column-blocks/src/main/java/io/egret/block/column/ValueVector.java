package io.egret.block.column;

import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.encoding.IntegerSequence;
import io.egret.value.ValueKind;
import io.egret.value.Values;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One or more values, none of them NULL, in an encoding that gives back their exact text. */
public abstract sealed class ValueVector permits TextVector, NumberVector {
  // The first byte of a stored vector.
  static final int PLAIN_TEXT = 0;
  static final int DICTIONARY_TEXT = 1;
  static final int INTEGERS = 2;
  static final int DECIMALS = 3;

  private @Nullable Numbers numbers;

  /** Picks the encoding: numbers if most values are plainly written ones, else text. */
  public static ValueVector of(Texts values) {
    NumberVector numbers = NumberAnalyzer.parse(values);
    return numbers != null ? numbers : TextVector.of(values);
  }

  public static ValueVector constant(String value, int size) {
    if (Values.number(value) instanceof Long integer && integer.toString().equals(value)) {
      return new NumberVector(IntegerSequence.constant(integer, size), null, NonNumericValues.NONE);
    }
    return new TextVector(Texts.of(List.of(value)), IntegerSequence.constant(0, size));
  }

  public static ValueVector ofIntegers(long[] values) {
    return new NumberVector(IntegerSequence.of(values), null, NonNumericValues.NONE);
  }

  static ValueVector read(ByteSource in, int size) throws CorruptBlockException {
    int encoding = in.readCount(PLAIN_TEXT, DECIMALS);
    return encoding < INTEGERS
        ? TextVector.read(in, size, encoding)
        : NumberVector.read(in, size, encoding);
  }

  public abstract int size();

  public abstract String text(int position);

  /** Appends the UTF-8 of {@link #text} without making a string. */
  public abstract void appendTo(TextsBuilder out, int position);

  /** The values as codes into a list of texts, so that work on text is done once for each. */
  public abstract TextVector asText();

  /** A function of a text's UTF-8. */
  public interface TextFunction {
    int apply(byte[] text, int from, int to);
  }

  /**
   * For each position, the function of its text, or zero for a value that is stored as a number.
   * The function sees each entry of a dictionary once.
   */
  public abstract int[] mapTexts(TextFunction function);

  /** The kinds of value that are here. */
  public abstract Set<ValueKind> kinds();

  /** The values read as numbers. */
  public final Numbers numbers() {
    if (numbers == null) {
      numbers = readNumbers();
    }
    return numbers;
  }

  /** The same numbers as they are stored, or null unless they are all on one scale there. */
  public abstract @Nullable FixedPoint fixedPoint();

  abstract Numbers readNumbers();

  abstract void write(ByteSink out);
}
