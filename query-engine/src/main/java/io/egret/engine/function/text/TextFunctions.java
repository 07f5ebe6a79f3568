package io.egret.engine.function.text;

import static io.egret.engine.function.kernel.Kernels.asLongs;
import static io.egret.engine.function.kernel.Kernels.asTexts;
import static io.egret.engine.function.kernel.Kernels.mapBooleans;
import static io.egret.engine.function.kernel.Kernels.mapLongs;
import static io.egret.engine.vector.Type.BIGINT;
import static io.egret.engine.vector.Type.BOOLEAN;
import static io.egret.engine.vector.Type.VARCHAR;

import io.egret.engine.function.kernel.Binding;
import io.egret.engine.function.kernel.FunctionRegistry;
import io.egret.engine.function.kernel.ScalarFunction.Kernel;
import io.egret.engine.function.kernel.ScalarFunction.Trait;
import io.egret.engine.vector.BytesBuilder;
import io.egret.engine.vector.BytesVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import io.egret.match.Substrings;
import io.egret.match.WorkLimit;
import java.util.Arrays;
import java.util.List;

/** The functions that measure text or make new text. Positions count characters, from 1. */
public final class TextFunctions {
  private TextFunctions() {}

  public static void declare(FunctionRegistry registry) {
    registry
        .function(
            "||",
            "a || b: the texts joined, without the NULLs; NULL if all are",
            Trait.VARIADIC,
            Trait.SEES_NULLS)
        .kernel(List.of(VARCHAR), VARCHAR, (arguments, size) -> concatenate(arguments, size, true));
    registry
        .function(
            "concat",
            "concat(a, b, ...): the texts joined, without the NULLs",
            Trait.VARIADIC,
            Trait.SEES_NULLS)
        .kernel(
            List.of(VARCHAR), VARCHAR, (arguments, size) -> concatenate(arguments, size, false));
    registry
        .function("lower", "lower(text): the text in lower case")
        .synonyms("lcase")
        .kernel(List.of(VARCHAR), VARCHAR, LetterCase.LOWER::convert);
    registry
        .function("upper", "upper(text): the text in upper case")
        .synonyms("ucase")
        .kernel(List.of(VARCHAR), VARCHAR, LetterCase.UPPER::convert);
    registry
        .function("length", "length(text): the number of characters")
        .synonyms("char_length", "character_length")
        .kernel(List.of(VARCHAR), BIGINT, TextFunctions::length);
    registry
        .function("strlen", "strlen(text): the number of bytes in UTF-8")
        .synonyms("octet_length")
        .kernel(
            List.of(VARCHAR),
            BIGINT,
            (arguments, size) -> mapLongs(size, row -> byteLength(asTexts(arguments[0]), row)));
    registry
        .function("instr", "instr(text, part): the position of the part, or 0")
        .synonyms("strpos")
        .bound(List.of(VARCHAR, VARCHAR), BIGINT, TextFunctions::position);
    registry
        .function("starts_with", "starts_with(text, part): whether the text begins with the part")
        .synonyms("prefix")
        .kernel(
            List.of(VARCHAR, VARCHAR),
            BOOLEAN,
            (arguments, size) -> hasAtEdge(arguments, size, true));
    registry
        .function("ends_with", "ends_with(text, part): whether the text ends with the part")
        .synonyms("suffix")
        .kernel(
            List.of(VARCHAR, VARCHAR),
            BOOLEAN,
            (arguments, size) -> hasAtEdge(arguments, size, false));
    registry
        .function(
            "replace", "replace(text, part, other): the text with the other for every such part")
        .bound(List.of(VARCHAR, VARCHAR, VARCHAR), VARCHAR, TextFunctions::replace);
    registry
        .function("reverse", "reverse(text): the characters from last to first")
        .kernel(List.of(VARCHAR), VARCHAR, TextFunctions::reverse);
    registry
        .function("repeat", "repeat(text, n): the text n times")
        .kernel(List.of(VARCHAR, BIGINT), VARCHAR, TextFunctions::repeat);
    registry
        .function(
            "lpad",
            "lpad(text, length [, fill]): the text cut to the length, or filled on the left")
        .kernel(List.of(VARCHAR, BIGINT), VARCHAR, (arguments, size) -> pad(arguments, size, true))
        .kernel(
            List.of(VARCHAR, BIGINT, VARCHAR),
            VARCHAR,
            (arguments, size) -> pad(arguments, size, true));
    registry
        .function(
            "rpad",
            "rpad(text, length [, fill]): the text cut to the length, or filled on the right")
        .kernel(List.of(VARCHAR, BIGINT), VARCHAR, (arguments, size) -> pad(arguments, size, false))
        .kernel(
            List.of(VARCHAR, BIGINT, VARCHAR),
            VARCHAR,
            (arguments, size) -> pad(arguments, size, false));
  }

  /** The index of a row's part within a range of bytes, or {@link Substrings#NOT_FOUND}. */
  static int indexOf(byte[] text, int from, int to, BytesVector parts, int row, WorkLimit limit) {
    return Substrings.indexOf(
        text, from, to, parts.bytes(), parts.starts()[row], parts.ends()[row], limit);
  }

  public static int byteLength(BytesVector texts, int row) {
    return texts.ends()[row] - texts.starts()[row];
  }

  static void append(BytesBuilder result, BytesVector texts, int row) {
    result.append(texts.bytes(), texts.starts()[row], texts.ends()[row]);
  }

  private static Vector concatenate(FlatVector[] arguments, int size, boolean nullIfAllAre) {
    BytesBuilder result = new BytesBuilder(VARCHAR, size);
    result.reserve(Arrays.stream(arguments).mapToLong(each -> asTexts(each).valueBytes()).sum());
    for (int row = 0; row < size; row++) {
      boolean isNull = nullIfAllAre;
      for (FlatVector argument : arguments) {
        if (!argument.isNull(row)) {
          append(result, asTexts(argument), row);
          isNull = false;
        }
      }
      if (isNull) {
        result.addNull();
      } else {
        result.endValue();
      }
    }
    return result.build();
  }

  private static Vector length(FlatVector[] arguments, int size) {
    BytesVector texts = asTexts(arguments[0]);
    long[] lengths = new long[size];
    for (int row = 0; row < size; row++) {
      lengths[row] = Characters.count(texts, row);
    }
    return new LongVector(BIGINT, lengths, null);
  }

  private static Kernel position(Binding call) {
    return (arguments, size) -> {
      BytesVector texts = asTexts(arguments[0]);
      BytesVector parts = asTexts(arguments[1]);
      return mapLongs(
          size,
          row -> {
            int from = texts.starts()[row];
            int at = indexOf(texts.bytes(), from, texts.ends()[row], parts, row, call.workLimit());
            return at == Substrings.NOT_FOUND ? 0 : Characters.count(texts.bytes(), from, at) + 1;
          });
    };
  }

  private static Vector hasAtEdge(FlatVector[] arguments, int size, boolean atStart) {
    BytesVector texts = asTexts(arguments[0]);
    BytesVector parts = asTexts(arguments[1]);
    return mapBooleans(
        size,
        row -> {
          int length = byteLength(parts, row);
          int from = atStart ? texts.starts()[row] : texts.ends()[row] - length;
          return length <= byteLength(texts, row)
              && Arrays.equals(
                  texts.bytes(),
                  from,
                  from + length,
                  parts.bytes(),
                  parts.starts()[row],
                  parts.ends()[row]);
        });
  }

  private static Kernel replace(Binding call) {
    return (arguments, size) -> {
      BytesVector texts = asTexts(arguments[0]);
      BytesVector parts = asTexts(arguments[1]);
      BytesVector others = asTexts(arguments[2]);
      BytesBuilder result = new BytesBuilder(VARCHAR, size);
      for (int row = 0; row < size; row++) {
        int from = texts.starts()[row];
        int to = texts.ends()[row];
        int length = byteLength(parts, row);
        while (length > 0) {
          int at = indexOf(texts.bytes(), from, to, parts, row, call.workLimit());
          if (at == Substrings.NOT_FOUND) {
            break;
          }
          result.append(texts.bytes(), from, at);
          append(result, others, row);
          from = at + length;
        }
        result.add(texts.bytes(), from, to);
      }
      return result.build();
    };
  }

  private static Vector reverse(FlatVector[] arguments, int size) {
    BytesVector texts = asTexts(arguments[0]);
    byte[] bytes = texts.bytes();
    BytesBuilder result = new BytesBuilder(VARCHAR, size);
    result.reserve(texts.valueBytes());
    for (int row = 0; row < size; row++) {
      int from = texts.starts()[row];
      for (int end = texts.ends()[row]; end > from; ) {
        int start = Characters.previous(bytes, from, end);
        for (int at = start; at < end; at++) {
          result.append(bytes[at]);
        }
        end = start;
      }
      result.endValue();
    }
    return result.build();
  }

  private static Vector repeat(FlatVector[] arguments, int size) {
    BytesVector texts = asTexts(arguments[0]);
    long[] counts = asLongs(arguments[1]);
    BytesBuilder result = new BytesBuilder(VARCHAR, size);
    for (int row = 0; row < size; row++) {
      appendCopies(result, texts, row, counts[row]);
      result.endValue();
    }
    return result.build();
  }

  private static Vector pad(FlatVector[] arguments, int size, boolean onLeft) {
    BytesVector texts = asTexts(arguments[0]);
    long[] lengths = asLongs(arguments[1]);
    BytesVector fills =
        asTexts(arguments.length > 2 ? arguments[2] : Vectors.constant(VARCHAR, " ", size).flat());
    BytesBuilder result = new BytesBuilder(VARCHAR, size);
    // Refuses a batch that is too large before any of it is made.
    long leastBytes = 0;
    for (int row = 0; row < size; row++) {
      leastBytes += byteLength(fills, row) == 0 ? 0 : clamp(lengths[row]);
    }
    result.reserve(leastBytes);
    for (int row = 0; row < size; row++) {
      long missing = Math.max(0, lengths[row]) - Characters.count(texts, row);
      if (onLeft) {
        appendCharacters(result, fills, row, missing);
      }
      int from = texts.starts()[row];
      result.append(
          texts.bytes(),
          from,
          Characters.skip(texts.bytes(), from, texts.ends()[row], lengths[row]));
      if (!onLeft) {
        appendCharacters(result, fills, row, missing);
      }
      result.endValue();
    }
    return result.build();
  }

  /** Repeats a text until so many characters are written. */
  private static void appendCharacters(
      BytesBuilder result, BytesVector fills, int row, long count) {
    int length = Characters.count(fills, row);
    if (count > 0 && length > 0) {
      appendCopies(result, fills, row, count / length);
      int from = fills.starts()[row];
      result.append(
          fills.bytes(),
          from,
          Characters.skip(fills.bytes(), from, fills.ends()[row], count % length));
    }
  }

  private static void appendCopies(BytesBuilder result, BytesVector texts, int row, long count) {
    int length = byteLength(texts, row);
    result.reserve(length * clamp(count));
    for (long left = length == 0 ? 0 : count; left > 0; left--) {
      if (length == 1) {
        result.append(texts.bytes()[texts.starts()[row]]);
      } else {
        append(result, texts, row);
      }
    }
  }

  /** A count whose product with a length cannot overflow. */
  private static long clamp(long count) {
    return Math.max(0, Math.min(count, Integer.MAX_VALUE));
  }
}
