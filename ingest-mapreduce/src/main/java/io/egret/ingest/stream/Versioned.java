package io.egret.ingest.stream;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes a record as a version number, a space, and its components in JSON. */
public final class Versioned {
  private static final String VERSION = "1 ";

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .defaultPropertyInclusion(JsonInclude.Value.ALL_NON_NULL)
          .build();

  private Versioned() {}

  public static String write(Record record) {
    try {
      return VERSION + MAPPER.writeValueAsString(record);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static <T extends Record> T read(String text, Class<T> type) throws IOException {
    if (!text.startsWith(VERSION)) {
      throw new IOException(
          "A later version of Egret has loaded this file; load it with that version");
    }
    return MAPPER.readValue(text.substring(VERSION.length()), type);
  }
}
