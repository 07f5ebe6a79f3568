package io.egret.ingest.parse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.egret.event.EventLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Flattens a JSON object. Values keep their text, and an array stays JSON. */
final class JsonFields implements FieldParser {
  private static final int MAX_DEPTH = 64;

  private static final JsonFactory FACTORY =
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

  /** Every name in the record so far, in order. */
  private final List<String> names = new ArrayList<>();

  /** The names that each nested object brought, which a repeat of its key takes back. */
  private final Map<String, Span> nested = new HashMap<>();

  private record Span(int from, int to) {}

  @Override
  public boolean parse(RawRecord record, Map<String, String> fields) throws IOException {
    names.clear();
    nested.clear();
    try (JsonParser parser = FACTORY.createParser(record.bytes, 0, record.length)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      readObject(parser, "", record, fields);
      return parser.nextToken() == null;
    } catch (StreamConstraintsException e) {
      throw record.refusal("JSON is nested over " + MAX_DEPTH + " deep");
    } catch (JsonParseException malformed) {
      return false;
    }
  }

  private void readObject(
      JsonParser parser, String prefix, RawRecord record, Map<String, String> fields)
      throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      String name = prefix.isEmpty() ? key : prefix + key;
      if (name.length() > EventLimits.MAX_NAME_BYTES) {
        throw record.refusal(
            "a field's name is over " + (EventLimits.MAX_NAME_BYTES >> 10) + " KB");
      }
      Span earlier = nested.isEmpty() ? null : nested.remove(name);
      if (earlier != null) {
        names.subList(earlier.from(), earlier.to()).forEach(fields::remove);
      }
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        int from = names.size();
        fields.remove(name);
        readObject(parser, name + ".", record, fields);
        nested.put(name, new Span(from, names.size()));
      } else if (token == JsonToken.VALUE_NULL) {
        fields.remove(name);
      } else {
        names.add(name);
        fields.put(
            name, token == JsonToken.START_ARRAY ? arrayText(parser, record) : parser.getText());
      }
      if (fields.size() > EventLimits.MAX_FIELDS) {
        throw record.refusal("an event has over " + EventLimits.MAX_FIELDS + " fields");
      }
    }
  }

  private static String arrayText(JsonParser parser, RawRecord record) throws IOException {
    int from = (int) parser.currentLocation().getByteOffset() - 1;
    parser.skipChildren();
    return record.text(from, (int) parser.currentLocation().getByteOffset());
  }
}
