package io.egret.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import io.egret.match.Regex;
import io.egret.match.WorkLimit;
import io.egret.term.Terms;
import io.egret.text.ByteSearch;
import java.io.Reader;
import java.util.List;

/** The named groups of a regular expression's first match. */
final class RegexParser implements Parser {
  private final Regex regex;
  private final List<String> groups;

  RegexParser(List<String> arguments) {
    regex = Regex.compile(arguments.get(0));
    groups = regex.groupNames();
    if (groups.isEmpty()) {
      throw new IllegalArgumentException(
          "the regular expression names no field; write a group like (?<id>\\d+)");
    }
  }

  @Override
  public Reader into(FieldValues values, WorkLimit limit) {
    int[] slots = groups.stream().mapToInt(values::slotOf).toArray();
    return (text, from, to) -> {
      Matcher match = regex.matcher(text, from, to, limit);
      if (!match.find()) {
        return false;
      }
      boolean isAscii = ByteSearch.isAscii(text, from, to);
      for (int i = 0; i < slots.length; i++) {
        String group = groups.get(i);
        if (slots[i] == FieldValues.UNWANTED || match.start(group) < 0) {
          continue;
        }
        if (isAscii) {
          values.put(slots[i], text, from + match.start(group), from + match.end(group));
        } else {
          values.put(slots[i], match.group(group).getBytes(UTF_8));
        }
      }
      return true;
    };
  }

  @Override
  public List<String> names() {
    return groups.stream().map(FieldValues::fieldName).toList();
  }

  /** A group may start or end within a term. */
  @Override
  public List<String> termsFor(String field, String value) {
    return Terms.inside(value);
  }
}
