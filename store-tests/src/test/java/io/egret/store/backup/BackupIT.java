package io.egret.store.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.egret.datatype.Datatype;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.eventsets.Read;
import io.egret.extract.Step;
import io.egret.extract.StepKind;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.client.Workers;
import io.egret.testing.SetUnderTest;
import io.egret.testing.TestCluster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupIT {
  private final Store store = TestCluster.get().store();
  @TempDir private Path folder;

  @Test
  void aRestoredSetHasTheEventsFieldsOptionsDatatypesAndViews() throws IOException {
    SetUnderTest source =
        new SetUnderTest(
            EventSetOptions.DEFAULT
                .withLayouts(Layout.KT, Layout.TK)
                .with(Map.of("max_size", "1GB")));
    String name = source.set.name();
    Datatype datatype =
        new Datatype(
            name,
            Map.of(),
            List.of(new Step(StepKind.named("regex"), "_message", List.of("(?<took>\\d+) ms"))));
    store.datatypes().define(datatype, false);
    List<Event> events = events(name, 0, 100);
    source.write(events);
    source.set.declareText(Set.of("zip"));
    source.set.streams().compareAndSet(-7, null, "loaded");
    SetUnderTest.delete(source.set, source.set.read(Read.oldestFirst().limitedTo(10)));
    store.views().define(name + "_view", name, "CREATE VIEW v AS SELECT 1");
    List<Event> expected = source.readAll();
    Map<String, FieldType> types = source.set.schema().types();

    assertThat(backUp(source.set, "first")).isEqualTo(90);
    store.drop(name);
    store.datatypes().drop(name);
    assertThat(BackupRestore.run(store, name, at("first")))
        .isEqualTo(new BackupRestore.Outcome(90, List.of()));

    StoredSet restored = store.find(name).orElseThrow();
    assertThat(restored.options()).isEqualTo(source.set.options());
    assertThat(restored.schema().types())
        .isEqualTo(types)
        .containsEntry("zip", FieldType.VARCHAR)
        .containsEntry("took", FieldType.BIGINT);
    assertThat(restored.streams().read(-7)).contains("loaded");
    assertThat(store.views().find(name + "_view")).contains("CREATE VIEW v AS SELECT 1");
    // A sender that repeats itself brings back no deleted event.
    try (EventWriter writer = restored.writer()) {
      for (Event event : events) {
        writer.write(event);
      }
    }
    for (Layout layout : List.of(Layout.KT, Layout.TK)) {
      assertThat(SetUnderTest.drain(restored.withHint(layout, () -> {}).read(Read.oldestFirst())))
          .isEqualTo(expected);
    }
    assertThatIOException()
        .isThrownBy(() -> BackupRestore.run(store, name, at("first")))
        .withMessageContaining("exists");
    assertThatIOException()
        .isThrownBy(() -> backUp(restored, "first"))
        .withMessageContaining("not empty");
  }

  @Test
  void aBackupDuringWritesHasEachEarlierEventOnce() throws IOException {
    SetUnderTest source = new SetUnderTest(EventSetOptions.DEFAULT.withSaltBuckets(2));
    source.write(events("text", 0, 1_000));
    List<Event> earlier = source.readAll();
    AtomicBoolean done = new AtomicBoolean();
    Future<Boolean> writing =
        store
            .workers()
            .start(
                () -> {
                  for (int from = 1_000; !done.get(); from += 10) {
                    source.write(events("text", from, from + 10));
                  }
                  return true;
                });

    backUp(source.set, "busy");
    done.set(true);
    Workers.await(writing);

    String copy = TestCluster.newName();
    BackupRestore.run(store, copy, at("busy"));
    List<Event> restored = readAll(copy);
    assertThat(restored).startsWith(earlier.toArray(Event[]::new)).doesNotHaveDuplicates();
    assertThat(new HashSet<>(source.expected()).containsAll(restored)).isTrue();
  }

  @Test
  void mainIsRestoredUnderItsOwnName() throws IOException {
    SetUnderTest source = new SetUnderTest(EventSetOptions.DEFAULT);
    source.write(events("text", 0, 10));
    backUp(source.set, "main");
    store.drop(Store.MAIN);
    try {
      BackupRestore.run(store, Store.MAIN, at("main"));

      assertThat(readAll(Store.MAIN)).isEqualTo(source.expected());
    } finally {
      store.drop(Store.MAIN);
    }
  }

  @Test
  void theFrozenBackupRestoresAlsoAfterATryThatFailed() throws IOException {
    Path copy = Files.createDirectory(folder.resolve("frozen"));
    for (String file : List.of("catalog.jsonl.gz", "events.blocks")) {
      copyFrozen(file, copy);
    }
    String name = TestCluster.newName();
    assertThatIOException()
        .isThrownBy(() -> BackupRestore.run(store, name, at("frozen")))
        .withMessageContaining("tombstones.blocks");

    copyFrozen("tombstones.blocks", copy);
    BackupRestore.Outcome outcome = BackupRestore.run(store, name, at("frozen"));

    assertThat(outcome.warnings()).contains("The view slow is left out, since it reads frozen");
    assertThat(readAll(name))
        .extracting(Event::message)
        .containsExactly("took 5 ms", "took 700 ms");
    assertThat(store.find(name).orElseThrow().schema().types())
        .containsEntry("took", FieldType.BIGINT);
  }

  private static void copyFrozen(String file, Path target) throws IOException {
    try (InputStream in = BackupIT.class.getResourceAsStream("version-1/" + file)) {
      Files.copy(in, target.resolve(file));
    }
  }

  private List<Event> readAll(String set) throws IOException {
    return SetUnderTest.drain(store.find(set).orElseThrow().read(Read.oldestFirst()));
  }

  private long backUp(StoredSet set, String name) throws IOException {
    return new Backup(set.admin().loadWriter()).writeTo(at(name));
  }

  private BackupFolder at(String name) throws IOException {
    return BackupFolder.at(
        folder.resolve(name).toUri().toString(), TestCluster.get().configuration());
  }

  private static List<Event> events(String datatype, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            i ->
                Event.at(i)
                    .host("host" + i % 5)
                    .datatype(datatype)
                    .message(i + " ms")
                    .field("zip", "" + i)
                    .build()
                    .withId(new EventId(i, 1, i, "")))
        .toList();
  }
}
