package io.egret.ingest;

import static io.egret.ingest.MemorySet.NO_HADOOP;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.batch.EventBatch;
import io.egret.event.Event;
import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.LoadSummary;
import io.egret.ingest.report.RejectedRecords;
import io.egret.ingest.report.SummaryText;
import io.egret.ingest.source.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A record past a limit costs only itself: the other events are those of a file without it. */
@Execution(ExecutionMode.CONCURRENT)
class RefusedRecordTest {
  private static final String TIME = "2024-06-04T08:00:00Z";

  /** Longer than a sample holds in memory. */
  private static final int HUGE = 17 << 20;

  private static final int OVERSIZED = (8 << 20) + 100;
  private static final int RECORDS = 6;

  private static final Layout JSON_LINES = new Layout("", RefusedRecordTest::object, "\n", "\n");
  private static final Layout ARRAY = new Layout("[", RefusedRecordTest::object, ",", "]");
  private static final Layout INDENTED_ARRAY =
      new Layout("[\n", index -> object(index).replace(",", ",\n"), ",\n", "\n]\n");
  private static final Layout OBJECTS = new Layout("", RefusedRecordTest::object, "", "");
  private static final Layout CSV =
      new Layout("at,k,n\n", index -> time(index) + ",a," + index, "\n", "\n");
  private static final Layout LOGFMT =
      new Layout("", index -> "at=" + time(index) + " n=" + index, "\n", "\n");
  private static final Layout TEXT =
      new Layout("", index -> time(index) + " event\n\tat " + index, "\n", "\n");

  @TempDir Path folder;

  private record Layout(String start, IntFunction<String> record, String between, String end) {
    List<String> records() {
      return new ArrayList<>(IntStream.range(0, RECORDS).mapToObj(record).toList());
    }

    Layout unfinished() {
      return new Layout(start, record, between, "");
    }

    String join(List<String> records) {
      return start + String.join(between, records) + end;
    }
  }

  @Test
  void json() throws IOException {
    for (Layout layout : List.of(JSON_LINES, ARRAY, INDENTED_ARRAY, OBJECTS)) {
      anywhere(layout, wide(), "over 2000 fields");
      anywhere(layout, "{\"a\":".repeat(65) + 1 + "}".repeat(65), "over 64 deep");
      anywhere(layout, "{\"a\":" + "[".repeat(65) + "]".repeat(65) + "}", "over 64 deep");
      anywhere(layout, "{\"" + "n".repeat(1_025) + "\":1}", "name is over 1 KB");
      anywhere(layout, "{\"" + "温".repeat(400) + "\":1}", "name is over 1 KB");
      anywhere(layout, "{\"k\":\"" + "k".repeat(1_025) + "\"}", "key is over 1 KB");
      at(0, layout, "{\"a\":\"" + "}".repeat(HUGE) + "\"}", "over 8 MB");
    }
    String oversized = "{\"a\":\"" + "x".repeat(OVERSIZED) + "\"}";
    at(2, ARRAY, oversized, "over 8 MB");
    at(RECORDS, OBJECTS, oversized, "over 8 MB");
    at(RECORDS, JSON_LINES.unfinished(), oversized, "over 8 MB");
  }

  @Test
  void csv() throws IOException {
    anywhere(CSV, TIME + "," + "k".repeat(1_025) + ",1", "key is over 1 KB");
    at(RECORDS, CSV.unfinished(), TIME + ",a," + "x".repeat(OVERSIZED), "over 8 MB");
    at(2, CSV, TIME + ",a,\"" + "x".repeat(OVERSIZED) + "\n\"\"and\nmore\"", "over 8 MB");
    at(2, CSV, TIME + ",a,\"one\n" + "x".repeat(OVERSIZED) + "\"", "over 8 MB");
    at(
        0,
        CSV,
        TIME + ",a,\"" + ("x, ".repeat(3) + "x".repeat(900) + "\n").repeat(10_000) + "\"",
        "over 8 MB");
    at(RECORDS, CSV, TIME + ",a,\"" + "x\n".repeat(150_000) + "\"", "over 100000 lines");
    at(2, CSV, TIME + ",a,\"never closed" + "x".repeat(OVERSIZED), "over 8 MB");
  }

  @Test
  void anOversizedCellInUtf16EndsAtItsClosingQuote() {
    // The low byte of this character is a quote's.
    String cell = "\"" + "•".repeat(OVERSIZED) + "\"\"\r\nmore\"";
    String body = "at,n\r\n" + TIME + ",1\r\n" + TIME + "," + cell + "\r\n" + TIME + ",2\r\n";

    LoadPreview parsed = Bodies.parse(body.getBytes(UTF_16LE), "encoding", "UTF-16");

    assertThat(parsed.summary().errors()).singleElement().asString().contains("line 3", "8 MB");
    assertThat(parsed.events()).extracting(event -> event.get("n")).containsExactly("1", "2");
  }

  @Test
  void text() throws IOException {
    at(0, LOGFMT, "at=" + TIME + " a=" + "x".repeat(OVERSIZED), "over 8 MB");
    at(0, TEXT, TIME + " " + "x".repeat(HUGE) + "\n\tat its own", "over 8 MB");
    at(2, TEXT, TIME + " a\n\t" + "x".repeat(OVERSIZED) + "\n\tat its own", "over 8 MB");
    anywhere(TEXT, TIME + " a" + ("\n\t" + "x".repeat(1 << 10)).repeat(9 << 10), "--first-line");
  }

  @Test
  void aStrayQuoteBeforeManyRowsIsNoOversizedRow() {
    LoadCounts counts =
        Bodies.parse("at,v\n" + TIME + ",\"stray\n" + (TIME + ",1\n").repeat(100_001))
            .summary()
            .counts();
    assertThat(List.of(counts.added(), counts.unparsed(), counts.refusals().count()))
        .containsExactly(100_002L, 1L, 0L);
  }

  @Test
  void onlyTheFilledCellsOfAWideTableCount() {
    String header =
        IntStream.range(0, 2_001).mapToObj(i -> ",c" + i).collect(joining("", "at", "\n"));
    String body = header + TIME + ",1".repeat(2_001) + "\n" + TIME + ",7" + ",".repeat(2_000);
    Bodies.reasons(body).containsExactly("line 2: An event has 2002 fields; the limit is 2000");
    Bodies.fields(body).containsExactly("{at=" + TIME + ", c0=7}");
  }

  @Test
  void anEventThatIsTooLargeInAllOrOnceDecoded() {
    String value = "x".repeat(7 << 20);
    String large = "{\"a\":\"" + value + "\"}\n{\"a\":1}";
    Bodies.reasons(large, "field", "b=" + value, "field", "c=" + value)
        .singleElement()
        .asString()
        .contains("line 1", "24 MB");
    byte[] wide = (TIME + " " + "温".repeat(3 << 20) + "\n" + TIME + " b\n").getBytes(UTF_16LE);
    LoadPreview parsed = Bodies.parse(wide, "encoding", "UTF-16");
    assertThat(parsed.summary().errors()).singleElement().asString().contains("line 1", "8 MB");
    assertThat(parsed.events()).extracting(Event::message).containsExactly(TIME + " b");
  }

  @Test
  void everyWayInPassesAHugeFirstRecord() throws IOException {
    String huge = TIME + ",a," + "x".repeat(HUGE) + "\n";
    byte[] bytes = ("at,k,n\n" + huge + TIME + ",a,1\n").getBytes(UTF_8);
    Path packed = folder.resolve("a.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write(bytes);
    }
    MemorySet set = new MemorySet();
    LoadPreview preview =
        LoadPreview.preview(List.of(packed.toString()), LoadOptions.DEFAULT, null, NO_HADOOP, 9)
            .get(0);
    for (FileSummary summary :
        List.of(
            set.load(packed).files().get(0),
            set.pipe(new ByteArrayInputStream(bytes)).files().get(0),
            preview.summary())) {
      assertThat(summary.kind()).isEqualTo("csv");
      assertThat(summary.counts().added()).isOne();
      assertThat(summary.counts().refusals().first())
          .extracting(RejectedRecords.Reason::line)
          .containsExactly(2L);
    }
    assertThat(set.events()).extracting(event -> event.get("n")).containsExactly("1", "1");
  }

  @Test
  void namesTheFirstAndCountsTheRest() throws IOException {
    Path file = write(object(0) + "\n" + (wide() + "\n").repeat(25));
    LoadSummary summary = new MemorySet().load(file);
    assertThat(summary.failures())
        .hasSize(11)
        .startsWith(file + ": refused line 2: an event has over 2000 fields")
        .endsWith(file + ": refused 15 more records");
    assertThat(SummaryText.totals("s", summary)).anyMatch(line -> line.endsWith(", 25 refused"));
  }

  @Test
  void theFileCountsAsLoaded() throws IOException {
    String longKey = "{\"k\":\"" + "k".repeat(1_025) + "\"}";
    Path file = write(String.join("\n", object(0), wide(), longKey, object(1), ""));
    MemorySet set = new MemorySet("k");
    assertThat(set.load(file).failures()).hasSize(2);
    Files.writeString(file, object(2) + "\n", APPEND);

    LoadSummary again = set.load(file);

    assertThat(again.failures()).isEmpty();
    assertThat(List.of(again.total().added(), again.total().alreadyStored()))
        .containsExactly(1L, 2L);
  }

  @Test
  void aFileThatStoppedAtItsBadRecordCompletes() throws IOException {
    Path file = write(String.join("\n", object(0), wide(), object(1), ""));
    MemorySet set = new MemorySet();
    LoadPlan plan = plan(set, file);
    try (EventReader reader = EventReader.open(plan, 0, plan.end(), NO_HADOOP)) {
      set.writer(false).write(MemorySet.readAll(reader).event(0));
    }
    assertThat(set.load(file).total().added()).isOne();
    assertThat(set.messages()).containsExactly(object(0), object(1));
  }

  @Test
  void aFileThatBeganWithAnOversizedLineLearnsItsKindLater() throws IOException {
    Path file = write("x".repeat(OVERSIZED) + "\n");
    MemorySet set = new MemorySet();
    assertThat(set.load(file).failures()).singleElement().asString().contains("line 1");
    Files.writeString(file, object(0) + "\n" + object(1) + "\n", APPEND);
    set.load(file);
    assertThat(set.events()).extracting(event -> event.get("n")).containsExactly("0", "1");
  }

  @Test
  void splitsRefuseEachRecordOnceAndNameItsLine() throws IOException {
    List<String> lines =
        new ArrayList<>(IntStream.range(0, 400).mapToObj(RefusedRecordTest::object).toList());
    lines.set(100, wide());
    lines.set(300, "{\"a\":\"" + "x".repeat(OVERSIZED) + "\"}");
    lines.set(398, wide());
    LoadPlan plan = plan(new MemorySet(), write(String.join("\n", lines)));
    long[] cuts = {0, 4_500, 9_000, 1 << 20, 5 << 20, plan.end() - 25_000, plan.end()};
    LoadCounts counts = LoadCounts.NONE;
    for (int split = cuts.length - 1; split > 0; split--) {
      try (EventReader reader = EventReader.open(plan, cuts[split - 1], cuts[split], NO_HADOOP)) {
        EventBatch batch = MemorySet.readAll(reader);
        assertThat(batch.events(batch.allRows())).allMatch(event -> event.get("n") != null);
        counts = counts.plus(reader.counts());
      }
    }
    assertThat(counts.added()).isEqualTo(397);
    assertThat(plan.withLineNumbers(counts, NO_HADOOP).refusals().first())
        .extracting(RejectedRecords.Reason::line)
        .containsExactly(101L, 301L, 399L);
  }

  /** First, within the sample, last, and last without a line end. */
  private void anywhere(Layout layout, String bad, String limit) throws IOException {
    for (int index : new int[] {0, 2, RECORDS}) {
      at(index, layout, bad, limit);
    }
    at(RECORDS, layout.unfinished(), bad, limit);
  }

  private void at(int index, Layout layout, String bad, String limit) throws IOException {
    List<String> records = layout.records();
    MemorySet expected = new MemorySet("k");
    expected.load(write(layout.join(records)));
    records.add(index, bad);
    String content = layout.join(records);
    String before =
        layout.start()
            + records.subList(0, index).stream().map(r -> r + layout.between()).collect(joining());
    long line = 1 + before.chars().filter(character -> character == '\n').count();
    MemorySet set = new MemorySet("k");

    LoadSummary summary = set.load(write(content));

    String which = "%.30s as record %d of %.30s".formatted(bad, index, content);
    assertThat(summary.failures())
        .as(which)
        .singleElement()
        .asString()
        .contains("line " + line + ":", limit);
    assertThat(contentOf(set)).as(which).hasSize(RECORDS).isEqualTo(contentOf(expected));
  }

  private static List<String> contentOf(MemorySet set) {
    return set.events().stream()
        .map(event -> event.time() + event.datatype() + event.fields() + event.message())
        .toList();
  }

  private static LoadPlan plan(MemorySet set, Path file) throws IOException {
    Source source = Source.at(file.toUri(), NO_HADOOP);
    return new StreamTracker(set)
        .plan(
            SampledFile.of(source, LoadSettings.of(LoadOptions.DEFAULT, null), false)
                .orElseThrow());
  }

  private Path write(String content) throws IOException {
    return Files.writeString(folder.resolve("input"), content);
  }

  private static String object(int index) {
    return "{\"at\":\"" + time(index) + "\",\"n\":" + index + "}";
  }

  private static String wide() {
    return IntStream.rangeClosed(0, 2_000)
        .mapToObj(i -> "\"f" + i + "\":1")
        .collect(joining(",", "{", "}"));
  }

  private static Instant time(int index) {
    return Instant.parse(TIME).plusSeconds(index + 1L);
  }
}
