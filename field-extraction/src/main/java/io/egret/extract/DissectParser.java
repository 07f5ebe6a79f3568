package io.egret.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.match.TextPattern;
import io.egret.match.WorkLimit;
import io.egret.text.ByteSearch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cuts a text at the fixed text between its fields, as Logstash's dissect does. A field without a
 * name, or with {@code ?} before it, is left out. One with {@code +} is appended to its namesake,
 * and one with {@code ->} after it may be padded.
 */
final class DissectParser implements Parser {
  private static final Pattern FIELD = Pattern.compile("%\\{([?+]?)([^}]*?)(->)?}");

  /** A field, with the text that ends it. The last one's may be empty. */
  private record Part(String name, boolean appends, boolean padded, String delimiter) {}

  private final byte[] prefix;
  private final List<Part> parts = new ArrayList<>();

  DissectParser(List<String> arguments) {
    String pattern = arguments.get(0);
    TextPattern.checkLength(pattern);
    List<java.util.regex.MatchResult> fields = FIELD.matcher(pattern).results().toList();
    for (int i = 0; i < fields.size(); i++) {
      java.util.regex.MatchResult field = fields.get(i);
      boolean isLast = i == fields.size() - 1;
      String delimiter =
          pattern.substring(field.end(), isLast ? pattern.length() : fields.get(i + 1).start());
      if (delimiter.isEmpty() && !isLast) {
        throw new IllegalArgumentException(
            "some text must follow " + field.group() + ", to tell where it ends");
      }
      parts.add(
          new Part(
              field.group(1).equals("?") ? "" : field.group(2),
              field.group(1).equals("+"),
              field.group(3) != null,
              delimiter));
    }
    if (names().isEmpty()) {
      throw new IllegalArgumentException(
          "the pattern names no field; write one like '%{level} %{text}'");
    }
    prefix = pattern.substring(0, fields.get(0).start()).getBytes(UTF_8);
  }

  @Override
  public Reader into(FieldValues values, WorkLimit limit) {
    int[] slots =
        parts.stream()
            .mapToInt(
                part -> part.name().isEmpty() ? FieldValues.UNWANTED : values.slotOf(part.name()))
            .toArray();
    byte[][] delimiters =
        parts.stream().map(part -> part.delimiter().getBytes(UTF_8)).toArray(byte[][]::new);
    int[] bounds = new int[2 * slots.length];
    return (text, from, to) -> {
      if (!matchesAt(prefix, text, from, to)) {
        return false;
      }
      int at = from + prefix.length;
      for (int i = 0; i < slots.length; i++) {
        byte[] delimiter = delimiters[i];
        int end = delimiter.length == 0 ? to : indexOf(delimiter, text, at, to, limit);
        if (end < 0) {
          return false;
        }
        bounds[2 * i] = at;
        bounds[2 * i + 1] = parts.get(i).padded() ? withoutPadding(text, at, end) : end;
        at = end + delimiter.length;
        while (parts.get(i).padded()
            && delimiter.length > 0
            && matchesAt(delimiter, text, at, to)) {
          at += delimiter.length;
        }
      }
      for (int i = 0; i < slots.length; i++) {
        if (i > 0
            && parts.get(i).appends()
            && slots[i] != FieldValues.UNWANTED
            && values.has(slots[i])) {
          String rest = new String(text, bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i], UTF_8);
          values.put(
              slots[i],
              (values.text(slots[i]) + parts.get(i - 1).delimiter() + rest).getBytes(UTF_8));
        } else {
          values.put(slots[i], text, bounds[2 * i], bounds[2 * i + 1]);
        }
      }
      return true;
    };
  }

  @Override
  public List<String> names() {
    return parts.stream()
        .map(Part::name)
        .filter(name -> !name.isEmpty())
        .map(FieldValues::fieldName)
        .distinct()
        .toList();
  }

  private static int withoutPadding(byte[] text, int from, int to) {
    int end = to;
    while (end > from && text[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  private static int indexOf(byte[] part, byte[] text, int from, int to, WorkLimit limit) {
    int first = part[0] & 0xFF;
    for (int at = ByteSearch.indexOf(text, from, to, first);
        at < to;
        at = ByteSearch.indexOf(text, at + 1, to, first)) {
      limit.spend(part.length);
      if (matchesAt(part, text, at, to)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean matchesAt(byte[] part, byte[] text, int at, int to) {
    return at + part.length <= to
        && Arrays.equals(part, 0, part.length, text, at, at + part.length);
  }
}
