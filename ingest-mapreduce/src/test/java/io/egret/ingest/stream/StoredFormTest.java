package io.egret.ingest.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.ingest.parse.Syntax;
import io.egret.ingest.source.Content;
import io.egret.ingest.source.SharedPaths;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is here is in users' catalogs and row keys. It is never regenerated. */
class StoredFormTest {
  private static final String TEXT = "[Jun  4 08:00:00] a\n";

  @Test
  void readsRecordsOfVersion1() throws IOException {
    List<String> stored = linesOf("records-v1.txt");
    readsStream(stored.get(0), TEXT);
    readsStream(stored.get(1), "time;v\n2024-06-04;1,5\n");
    assertThat(
            VersionedJson.read(stored.get(2), PathRecord.class)
                .streamsMatching(TEXT.getBytes(UTF_8)))
        .containsExactly(4408120338545150658L);
    assertThatThrownBy(() -> VersionedJson.read("2 {}", PathRecord.class))
        .hasMessageContaining("later version");
  }

  @Test
  void readsRecordsOfVersion2() throws IOException {
    List<String> stored = linesOf("records-v2.txt");
    assertThat(readsStream(stored.get(0), TEXT).host()).isEqualTo("web1");
    StreamRecord reread = readsStream(stored.get(1), TEXT);
    assertThat(reread.deletedRanges().ranges()).containsExactly(new DeletedRanges.Range(0, 7));
    assertThat(reread.superseded().length()).isEqualTo(9);
    assertThat(VersionedJson.read(stored.get(2), StreamAlias.class).stream())
        .isEqualTo(4408120338545150658L);
  }

  @Test
  void readsRecordsOfVersion3() throws IOException {
    List<String> stored = linesOf("records-v3.txt");
    Syntax table =
        readsStream(stored.get(0), "year;month;day;v;w\n2024;6;4;1.200,5;x\n").reading().syntax();
    assertThat(table.table().numbers().decimalMark()).isEqualTo(',');
    assertThat(table.time().fields()).containsExactly("year", "month", "day");
    assertThat(
            readsStream(stored.get(1), "2024-06-04T08:00:00Z stdout F a\n")
                .reading()
                .syntax()
                .envelope())
        .isEqualTo(Syntax.Envelope.CRI);
    assertThat(
            readsStream(stored.get(2), "08:00:00 a\n08:00:01 b\n")
                .reading()
                .syntax()
                .time()
                .firstDay())
        .isNotNull();
    assertThat(
            readsStream(stored.get(3), "{\"r\":[{\"a\":1}]}\n")
                .reading()
                .syntax()
                .grouping()
                .wrapper())
        .isEqualTo("r");
    assertThatThrownBy(() -> VersionedJson.read("4 {}", StreamRecord.class))
        .hasMessageContaining("later version");
  }

  @Test
  void derivesTheSameIdentities() {
    assertThat(StreamIds.ofPath("web1", "file:///var/log/a.log")).isEqualTo(4036976391921286664L);
    assertThat(StreamIds.below(2, new byte[] {'a'})).isEqualTo(8074125668121889978L);
    assertThat(StreamIds.pipeSeq(3, new byte[] {'a'})).isEqualTo(4090979L);
    assertThat(SharedPaths.canonical(URI.create("hdfs://NN:8020/a.log.1")))
        .isEqualTo("hdfs:///a.log");
    assertThat(SharedPaths.canonical(URI.create("s3a://Logs/a.log"))).isEqualTo("s3a://logs/a.log");
    assertThat(StreamIds.ofSharedPath("hdfs:///a.log")).isEqualTo(67416971543534978L);
    assertThat(StreamIds.ofAlias(2)).isEqualTo(1807417642225283844L);
  }

  private static List<String> linesOf(String fixture) throws IOException {
    try (InputStream in = StoredFormTest.class.getResourceAsStream(fixture)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  private static StreamRecord readsStream(String stored, String file) throws IOException {
    StreamRecord record = VersionedJson.read(stored, StreamRecord.class);
    assertThat(VersionedJson.write(record)).isEqualTo(stored);
    assertThat(record.content())
        .isEqualTo(FingerprintMatch.of(Content.of(file.getBytes(UTF_8))).fingerprint());
    return record;
  }
}
