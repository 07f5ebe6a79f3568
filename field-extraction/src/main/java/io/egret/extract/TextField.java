package io.egret.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.match.Regex;
import io.egret.match.WorkLimit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds one field in any text. Null stands for none. For one thread. */
public interface TextField {
  @Nullable String in(String text);

  static TextField ofJson(String name, WorkLimit limit) {
    return of(Pipeline.of(StepKind.JSON), name, limit);
  }

  static TextField ofPairs(String name, WorkLimit limit) {
    return of(Pipeline.of(StepKind.KV), name, limit);
  }

  /**
   * A group of the first match.
   *
   * @param group its name; null for the first group, or the whole match if there is none
   * @throws IllegalArgumentException if the expression is wrong, or lacks the group
   */
  static TextField ofRegex(String expression, @Nullable String group, WorkLimit limit) {
    Regex regex = Regex.compile(expression);
    Integer number =
        group == null
            ? Integer.valueOf(Math.min(1, regex.pattern().groupCount()))
            : regex.pattern().namedGroups().get(group);
    if (number == null) {
      throw new IllegalArgumentException(
          "the regular expression has no group (?<" + group + ">...)");
    }
    int[] bounds = new int[2 * number + 2];
    return text -> {
      byte[] bytes = text.getBytes(UTF_8);
      regex.find(bytes, 0, bytes.length, bounds, limit);
      int start = bounds[2 * number];
      int length = bounds[2 * number + 1] - start;
      return length == 0 ? null : new String(bytes, start, length, UTF_8);
    };
  }

  private static TextField of(Pipeline pipeline, String name, WorkLimit limit) {
    Extractor extractor = Extractor.of(pipeline, List.of(name), limit);
    return text -> extractor.fieldsOfText(text).orElse(Map.of()).get(name);
  }
}
