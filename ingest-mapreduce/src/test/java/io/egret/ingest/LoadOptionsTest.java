package io.egret.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LoadOptionsTest {
  @Test
  void goesThroughAMapOfFlags() {
    LoadOptions options =
        LoadOptions.builder()
            .timeField("t")
            .key("a,b")
            .year(2019)
            .field("env", "x")
            .replace(true)
            .asNew(false)
            .host(null)
            .build();
    assertThat(options.toMap())
        .isEqualTo(
            Map.of(
                "time-field",
                "t",
                "key",
                "a,b",
                "year",
                "2019",
                "field.env",
                "x",
                "replace",
                "true"));
    assertThat(LoadOptions.fromMap(options.toMap())).isEqualTo(options);
    assertThat(options.setOptions().keyFields()).containsExactly("a", "b");
  }

  @Test
  void namesTheWrongFlag() {
    refuses("colour", "red");
    refuses("kind", "json");
    refuses("zone", "Mars");
    refuses("year", "24");
    refuses("time-format", "HH:mm");
    refuses("first-line", "(");
    refuses("host-from-path", "(a)\\1");
    refuses("key", "_time");
    refuses("field", "novalue");
    refuses("field", "_host=a");
    refuses("encoding", "UTF-32");
    refuses("host", "");
    refuses("replace", "maybe");
    refuses("replace", "true", "as-new", "true");
    refuses("host", "a", "host-from-path", "b");
  }

  private static void refuses(String... flags) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MemorySet.options(flags))
        .withMessageContaining("--" + flags[0]);
  }
}
