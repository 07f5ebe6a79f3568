package io.egret.engine.function.text;

import static io.egret.engine.function.kernel.Kernels.asLongs;
import static io.egret.engine.function.kernel.Kernels.asTexts;
import static io.egret.engine.vector.Type.BIGINT;
import static io.egret.engine.vector.Type.VARCHAR;

import io.egret.engine.ErrorCode;
import io.egret.engine.function.kernel.Binding;
import io.egret.engine.function.kernel.FunctionRegistry;
import io.egret.engine.function.kernel.PatternArgument;
import io.egret.engine.function.kernel.ScalarFunction.Kernel;
import io.egret.engine.vector.BytesBuilder;
import io.egret.engine.vector.BytesVector;
import io.egret.engine.vector.FlatVector;
import io.egret.match.Regex;
import io.egret.match.RegexSearch;
import io.egret.match.WorkLimit;
import java.util.List;

/** The functions that extract or replace what a regular expression matches. The syntax is RE2's. */
public final class RegexFunctions {
  private RegexFunctions() {}

  public static void declare(FunctionRegistry registry) {
    registry
        .function(
            "regexp_replace",
            "regexp_replace(text, regex [, '\\1' [, flags]]): replaces the first match, or with the flag g every match; without a replacement, removes every match")
        .bound(List.of(VARCHAR, VARCHAR), VARCHAR, RegexFunctions::replace)
        .bound(List.of(VARCHAR, VARCHAR, VARCHAR), VARCHAR, RegexFunctions::replace)
        .bound(List.of(VARCHAR, VARCHAR, VARCHAR, VARCHAR), VARCHAR, RegexFunctions::replace);
    registry
        .function(
            "regexp_substr",
            "regexp_substr(text, regex [, start]): the first match from a position on, or NULL")
        .bound(List.of(VARCHAR, VARCHAR), VARCHAR, RegexFunctions::substring)
        .bound(List.of(VARCHAR, VARCHAR, BIGINT), VARCHAR, RegexFunctions::substring);
    registry
        .function(
            "regexp_extract",
            "regexp_extract(text, regex [, group]): the first match or its group, or ''")
        .bound(List.of(VARCHAR, VARCHAR), VARCHAR, RegexFunctions::extract)
        .bound(List.of(VARCHAR, VARCHAR, BIGINT), VARCHAR, RegexFunctions::extract);
  }

  private static Kernel substring(Binding call) {
    PatternArgument<Regex> regex = new PatternArgument<>(call, 1, Regex::compile);
    int[] bounds = new int[2];
    return (arguments, size) -> {
      BytesVector texts = asTexts(arguments[0]);
      SubstringBuilder result = new SubstringBuilder(texts);
      for (int row = 0; row < size; row++) {
        int from = texts.starts()[row];
        int to = texts.ends()[row];
        long position = arguments.length > 2 ? asLongs(arguments[2])[row] : 1;
        long skipped =
            position < 0 ? Characters.count(texts, row) + position : Math.max(0, position - 1);
        if (skipped >= 0
            && regex
                .at(arguments, row)
                .search(texts.bytes(), from, to, call.workLimit())
                .find(Characters.skip(texts.bytes(), from, to, skipped), bounds)) {
          result.set(row, bounds[0], bounds[1]);
        } else {
          result.setNull(row);
        }
      }
      return result.build();
    };
  }

  private static Kernel extract(Binding call) {
    long group = call.function().takes(3) ? call.constant(2, Long.class) : 0;
    PatternArgument<Regex> regex =
        new PatternArgument<>(call, 1, text -> withGroup(Regex.compile(text), group));
    return (arguments, size) -> {
      BytesVector texts = asTexts(arguments[0]);
      SubstringBuilder result = new SubstringBuilder(texts);
      int[] bounds = {};
      for (int row = 0; row < size; row++) {
        Regex expression = regex.at(arguments, row);
        // The group is known to be small only once an expression has it.
        bounds = row == 0 ? new int[2 * (int) group + 2] : bounds;
        expression.find(
            texts.bytes(), texts.starts()[row], texts.ends()[row], bounds, call.workLimit());
        if (bounds[bounds.length - 2] != Regex.NO_BOUND) {
          result.set(row, bounds[bounds.length - 2], bounds[bounds.length - 1]);
        }
      }
      return result.build();
    };
  }

  static Regex withGroup(Regex regex, long group) {
    if (group < 0 || group > regex.pattern().groupCount()) {
      throw ErrorCode.BAD_VALUE.error("The regular expression has no group " + group);
    }
    return regex;
  }

  private static Kernel replace(Binding call) {
    // Only Phoenix has the form with two arguments, and it removes every match.
    String flags =
        call.function().takes(4)
            ? call.constant(3, String.class)
            : call.function().takes(2) ? "g" : "";
    if (!flags.matches("[gcims]*")) {
      throw ErrorCode.BAD_VALUE.error(
          "The flags of regexp_replace are g, c, i, m and s; found '" + flags + "'");
    }
    String modes = flags.replaceAll("[gc]", "");
    boolean all = flags.contains("g");
    PatternArgument<Replacer> replacer =
        new PatternArgument<>(
            call,
            1,
            text ->
                new Replacer(
                    call, Regex.compile(modes.isEmpty() ? text : "(?" + modes + ")" + text), all));
    return (arguments, size) -> {
      BytesBuilder result = new BytesBuilder(VARCHAR, size);
      for (int row = 0; row < size; row++) {
        replacer.at(arguments, row).add(arguments, row, result);
      }
      return result.build();
    };
  }

  /** One expression, with the replacements that were read for its groups. */
  private static final class Replacer {
    private final Regex regex;
    private final boolean all;
    private final WorkLimit limit;
    private final Replacement nothing;
    private final PatternArgument<Replacement> replacements;

    Replacer(Binding call, Regex regex, boolean all) {
      this.regex = regex;
      this.all = all;
      this.limit = call.workLimit();
      this.nothing = new Replacement("", regex);
      this.replacements = new PatternArgument<>(call, 2, text -> new Replacement(text, regex));
    }

    void add(FlatVector[] arguments, int row, BytesBuilder result) {
      BytesVector texts = asTexts(arguments[0]);
      byte[] bytes = texts.bytes();
      int copied = texts.starts()[row];
      int to = texts.ends()[row];
      Replacement replacement = arguments.length > 2 ? replacements.at(arguments, row) : nothing;
      int[] bounds = replacement.bounds();
      RegexSearch search = regex.search(bytes, copied, to, limit);
      int at = copied;
      while (at <= to && search.find(at, bounds)) {
        result.append(bytes, copied, bounds[0]);
        replacement.appendTo(result, bytes);
        copied = bounds[1];
        if (!all) {
          break;
        }
        at = bounds[0] < copied ? copied : Characters.next(bytes, copied, to);
      }
      result.add(bytes, copied, to);
    }
  }
}
