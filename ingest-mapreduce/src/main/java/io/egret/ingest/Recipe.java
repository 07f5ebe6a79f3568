package io.egret.ingest;

import io.egret.ingest.stream.Reading;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to make events of a stream's bytes.
 *
 * @param fields given to every event
 * @param keyFields the set's, for the order of each series in a repeated hour
 */
record Recipe(
    long stream,
    Reading reading,
    String host,
    @Nullable String hostField,
    Map<String, String> fields,
    List<String> keyFields) {

  static Recipe of(
      long stream, Reading reading, String host, LoadOptions options, List<String> keyFields) {
    return new Recipe(
        stream,
        reading,
        host,
        options.get(LoadOptions.HOST_FIELD).orElse(null),
        options.fields(),
        keyFields);
  }
}
