package io.egret.ingest.parse;

import io.egret.extract.JsonObjects;
import java.io.IOException;
import java.util.Map;

/** Flattens a JSON record. */
final class JsonFields implements FieldParser {
  private final JsonObjects objects = new JsonObjects(name -> true);

  @Override
  public boolean parse(RawRecord record, Map<String, String> fields) throws IOException {
    try {
      return objects.flatten(record.bytes, 0, record.length, fields);
    } catch (JsonObjects.TooLarge e) {
      throw record.refusal(String.valueOf(e.getMessage()));
    }
  }
}
