package io.egret.engine.function.text;

import static io.egret.engine.function.kernel.Kernels.asLongs;
import static io.egret.engine.function.kernel.Kernels.asTexts;
import static io.egret.engine.vector.Type.BIGINT;
import static io.egret.engine.vector.Type.VARCHAR;

import io.egret.engine.function.kernel.Binding;
import io.egret.engine.function.kernel.FunctionRegistry;
import io.egret.engine.function.kernel.ScalarFunction.Implementation;
import io.egret.engine.function.kernel.ScalarFunction.Kernel;
import io.egret.engine.vector.BytesVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Vector;
import io.egret.match.Substrings;
import io.egret.match.WorkLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that give a part of a text. Their results share its bytes. */
public final class SubstringFunctions {
  private SubstringFunctions() {}

  public static void declare(FunctionRegistry registry) {
    registry
        .function(
            "substr",
            "substr(text, start [, length]): the characters from a position; -1 is the last")
        .synonyms("substring")
        .kernel(List.of(VARCHAR, BIGINT), VARCHAR, SubstringFunctions::substring)
        .kernel(List.of(VARCHAR, BIGINT, BIGINT), VARCHAR, SubstringFunctions::substring);
    registry
        .function("left", "left(text, n): the first n characters, or all but the last -n")
        .kernel(
            List.of(VARCHAR, BIGINT), VARCHAR, (arguments, size) -> edge(arguments, size, true));
    registry
        .function("right", "right(text, n): the last n characters, or all but the first -n")
        .kernel(
            List.of(VARCHAR, BIGINT), VARCHAR, (arguments, size) -> edge(arguments, size, false));
    registry
        .function(
            "split_part", "split_part(text, separator, n): the nth part, or ''; -1 is the last")
        .bound(List.of(VARCHAR, VARCHAR, BIGINT), VARCHAR, SubstringFunctions::splitPart);
    trimming(registry, "trim", "both ends", true, true).synonyms("btrim");
    trimming(registry, "ltrim", "its start", true, false);
    trimming(registry, "rtrim", "its end", false, true);
  }

  private static FunctionRegistry.Declaration trimming(
      FunctionRegistry registry, String name, String where, boolean start, boolean end) {
    Implementation trim =
        call -> (arguments, size) -> trim(arguments, size, start, end, call.workLimit());
    return registry
        .function(
            name,
            name
                + "(text [, characters]): the text without spaces, or these characters, at "
                + where)
        .bound(List.of(VARCHAR), VARCHAR, trim)
        .bound(List.of(VARCHAR, VARCHAR), VARCHAR, trim);
  }

  /** Positions before the first character count toward the length. A negative length gives NULL. */
  private static Vector substring(FlatVector[] arguments, int size) {
    BytesVector texts = asTexts(arguments[0]);
    byte[] bytes = texts.bytes();
    long[] positions = asLongs(arguments[1]);
    long[] lengths = arguments.length > 2 ? asLongs(arguments[2]) : null;
    SubstringBuilder result = new SubstringBuilder(texts);
    for (int row = 0; row < size; row++) {
      int to = texts.ends()[row];
      long skipped =
          positions[row] < 0 ? Characters.count(texts, row) + positions[row] : positions[row] - 1;
      int from = Characters.skip(bytes, texts.starts()[row], to, skipped);
      if (lengths == null) {
        result.set(row, from, to);
      } else if (lengths[row] < 0) {
        result.setNull(row);
      } else {
        result.set(
            row, from, Characters.skip(bytes, from, to, lengths[row] + Math.min(0, skipped)));
      }
    }
    return result.build();
  }

  private static Vector edge(FlatVector[] arguments, int size, boolean left) {
    BytesVector texts = asTexts(arguments[0]);
    long[] counts = asLongs(arguments[1]);
    SubstringBuilder result = new SubstringBuilder(texts);
    for (int row = 0; row < size; row++) {
      int from = texts.starts()[row];
      int to = texts.ends()[row];
      long count = magnitude(counts[row]);
      int cut =
          left == (counts[row] >= 0)
              ? Characters.skip(texts.bytes(), from, to, count)
              : Characters.skipBack(texts.bytes(), from, to, count);
      result.set(row, left ? from : cut, left ? cut : to);
    }
    return result.build();
  }

  private static Kernel splitPart(Binding call) {
    WorkLimit limit = call.workLimit();
    return (arguments, size) -> {
      BytesVector texts = asTexts(arguments[0]);
      BytesVector separators = asTexts(arguments[1]);
      long[] numbers = asLongs(arguments[2]);
      SubstringBuilder result = new SubstringBuilder(texts);
      for (int row = 0; row < size; row++) {
        long wanted =
            numbers[row] < 0
                ? countParts(texts, separators, row, limit) + 1 + numbers[row]
                : numbers[row];
        int from = texts.starts()[row];
        int to = texts.ends()[row];
        for (long number = 1; number <= wanted; number++) {
          int end = endOfPart(texts, from, separators, row, limit);
          if (number == wanted) {
            result.set(row, from, end);
          } else if (end == to) {
            break;
          }
          from = end + TextFunctions.byteLength(separators, row);
        }
      }
      return result.build();
    };
  }

  private static int countParts(
      BytesVector texts, BytesVector separators, int row, WorkLimit limit) {
    int count = 1;
    int end = endOfPart(texts, texts.starts()[row], separators, row, limit);
    for (; end < texts.ends()[row]; count++) {
      end =
          endOfPart(texts, end + TextFunctions.byteLength(separators, row), separators, row, limit);
    }
    return count;
  }

  /** An empty separator parts nothing. */
  private static int endOfPart(
      BytesVector texts, int from, BytesVector separators, int row, WorkLimit limit) {
    int to = texts.ends()[row];
    int at = TextFunctions.indexOf(texts.bytes(), from, to, separators, row, limit);
    return at == Substrings.NOT_FOUND || TextFunctions.byteLength(separators, row) == 0 ? to : at;
  }

  private static Vector trim(
      FlatVector[] arguments, int size, boolean atStart, boolean atEnd, WorkLimit limit) {
    BytesVector texts = asTexts(arguments[0]);
    byte[] bytes = texts.bytes();
    BytesVector unwanted = arguments.length > 1 ? asTexts(arguments[1]) : null;
    SubstringBuilder result = new SubstringBuilder(texts);
    for (int row = 0; row < size; row++) {
      int from = texts.starts()[row];
      int to = texts.ends()[row];
      while (atStart
          && from < to
          && isAmong(bytes, from, Characters.next(bytes, from, to), unwanted, row, limit)) {
        from = Characters.next(bytes, from, to);
      }
      while (atEnd
          && from < to
          && isAmong(bytes, Characters.previous(bytes, from, to), to, unwanted, row, limit)) {
        to = Characters.previous(bytes, from, to);
      }
      result.set(row, from, to);
    }
    return result.build();
  }

  /** Whether one character is in a row's set, or is a space if there are no sets. */
  private static boolean isAmong(
      byte[] text, int from, int to, @Nullable BytesVector sets, int row, WorkLimit limit) {
    if (sets == null) {
      return text[from] == ' ';
    }
    limit.spend(TextFunctions.byteLength(sets, row));
    return Substrings.indexOf(
            sets.bytes(), sets.starts()[row], sets.ends()[row], text, from, to, limit)
        != Substrings.NOT_FOUND;
  }

  private static long magnitude(long count) {
    return Math.abs(Math.max(count, -Long.MAX_VALUE));
  }
}
