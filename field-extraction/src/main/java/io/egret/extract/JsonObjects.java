package io.egret.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.egret.event.EventLimits;
import io.egret.text.ByteSearch;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Flattens JSON objects: nested names are joined by dots, values keep their text, an array stays
 * JSON, and the last of a repeated key counts. For one thread.
 */
public final class JsonObjects {
  static final int MAX_DEPTH = 64;
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          // Python writes NaN, and hand-made log formats leave tabs and last commas.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private static final Pattern PLAIN_FRACTION = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d*[1-9]");

  private final Predicate<String> wanted;

  /** Every name in the object so far, in order. */
  private final List<String> names = new ArrayList<>();

  /** The names that each nested object brought, which a repeat of its key takes back. */
  private final Map<String, Span> nested = new HashMap<>();

  private final Set<String> quotedNumbers = new HashSet<>();

  private record Span(int from, int to) {}

  /** An object passes a limit of an event, which the message names. */
  public static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;

    private TooLarge(String limit) {
      super(limit);
    }
  }

  /** Reads only the values that are wanted. The others are put as the empty text. */
  public JsonObjects(Predicate<String> wanted) {
    this.wanted = wanted;
  }

  /** The fields that have held a string such as "1.10", which a number type would change. */
  public Set<String> quotedNumbers() {
    return quotedNumbers;
  }

  /** Adds the fields, and says whether the UTF-8 is one well-formed object. */
  public boolean flatten(byte[] text, int from, int to, FieldMap fields) throws TooLarge {
    names.clear();
    nested.clear();
    try {
      // Closing a parser adds its names to the factory's cache. Those of an object that fails may
      // have megabytes each, so its parser, which holds only memory, is left to the collector.
      JsonParser parser = FACTORY.createParser(text, from, to - from);
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      if (isObject) {
        readObject(parser, "", text, from, to, fields);
        isObject = parser.nextToken() == null;
      }
      parser.close();
      return isObject;
    } catch (StreamConstraintsException e) {
      throw new TooLarge("JSON is nested over " + MAX_DEPTH + " deep");
    } catch (TooLarge e) {
      throw e;
    } catch (IOException malformed) {
      return false;
    }
  }

  private void readObject(
      JsonParser parser, String prefix, byte[] text, int start, int end, FieldMap fields)
      throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      String name = prefix.isEmpty() ? key : prefix + key;
      if (name.length() > EventLimits.MAX_NAME_BYTES) {
        throw new TooLarge("a field's name is over " + (EventLimits.MAX_NAME_BYTES >> 10) + " KB");
      }
      Span earlier = nested.isEmpty() ? null : nested.remove(name);
      if (earlier != null) {
        names.subList(earlier.from(), earlier.to()).forEach(fields::remove);
      }
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        int from = names.size();
        fields.remove(name);
        readObject(parser, name + ".", text, start, end, fields);
        nested.put(name, new Span(from, names.size()));
      } else if (token == JsonToken.VALUE_NULL) {
        fields.remove(name);
      } else {
        names.add(name);
        FieldMap.Field value =
            wanted.test(name)
                ? putValue(parser, name, text, start, end, fields)
                : fields.put(name, text, 0, 0);
        parser.skipChildren();
        if (token == JsonToken.VALUE_STRING
            && isNonCanonicalNumber(value)
            && quotedNumbers.size() < EventLimits.MAX_FIELDS) {
          quotedNumbers.add(name);
        }
      }
      if (fields.size() > EventLimits.MAX_FIELDS) {
        throw new TooLarge("an event has over " + EventLimits.MAX_FIELDS + " fields");
      }
    }
  }

  /** Whether a value reads as a number that would be spelled otherwise, such as "1.10". */
  public static boolean isNonCanonicalNumber(FieldMap.Field field) {
    // Most other texts that start with a digit are times, addresses and ids.
    int points = 0;
    for (int at = field.start(); at < field.end(); at++) {
      byte next = field.bytes()[at];
      if ((next == '.' && ++points > 1) || (next > '9' && (next | 0x20) != 'e')) {
        return false;
      }
    }
    String value = field.getValue();
    ValueKind kind = ValueKind.of(value);
    return kind == ValueKind.FRACTION
        ? !PLAIN_FRACTION.matcher(value).matches()
        : kind == ValueKind.INTEGER && value.charAt(0) == '+';
  }

  /** A value is a piece of the text, unless it has escapes. The parser checks it as it passes. */
  private static FieldMap.Field putValue(
      JsonParser parser, String name, byte[] text, int start, int end, FieldMap fields)
      throws IOException {
    int from = start + (int) parser.currentTokenLocation().getByteOffset();
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      parser.skipChildren();
      return fields.put(name, text, from, start + (int) parser.currentLocation().getByteOffset());
    }
    if (parser.currentToken() != JsonToken.VALUE_STRING) {
      return fields.put(name, text, from, from + parser.getTextLength());
    }
    int to = ByteSearch.indexOfEither(text, from + 1, end, '"', '\\');
    if (to < end && text[to] == '"') {
      return fields.put(name, text, from + 1, to);
    }
    byte[] unescaped = parser.getText().getBytes(UTF_8);
    return fields.put(name, unescaped, 0, unescaped.length);
  }
}
