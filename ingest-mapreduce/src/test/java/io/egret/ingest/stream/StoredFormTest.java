package io.egret.ingest.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.ingest.source.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is here is in users' catalogs and row keys. It is never regenerated. */
class StoredFormTest {
  private static final String TEXT = "[Jun  4 08:00:00] a\n";

  @Test
  void readsRecordsOfVersion1() throws IOException {
    List<String> stored;
    try (InputStream in = getClass().getResourceAsStream("records-v1.txt")) {
      stored = new String(in.readAllBytes(), UTF_8).lines().toList();
    }
    readsStream(stored.get(0), TEXT);
    readsStream(stored.get(1), "time;v\n2024-06-04;1,5\n");
    assertThat(Versioned.read(stored.get(2), PathRecord.class).streamsOpening(TEXT.getBytes(UTF_8)))
        .containsExactly(4408120338545150658L);
    assertThatThrownBy(() -> Versioned.read("2 {}", PathRecord.class))
        .hasMessageContaining("later version");
  }

  @Test
  void derivesTheSameIdentities() {
    assertThat(StreamIds.ofPath("web1", "file:///var/log/a.log")).isEqualTo(4036976391921286664L);
    assertThat(StreamIds.below(2, new byte[] {'a'})).isEqualTo(8074125668121889978L);
    assertThat(StreamIds.pipeSeq(3, new byte[] {'a'})).isEqualTo(4090979L);
  }

  private static void readsStream(String stored, String file) throws IOException {
    StreamRecord record = Versioned.read(stored, StreamRecord.class);
    assertThat(Versioned.write(record)).isEqualTo(stored);
    assertThat(record.content())
        .isEqualTo(Survey.of(Content.of(file.getBytes(UTF_8))).fingerprint());
  }
}
