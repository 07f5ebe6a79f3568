package io.egret.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.egret.event.Event;
import io.egret.event.EventLimits;
import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.Read;
import io.egret.store.catalog.CatalogFamily;
import io.egret.store.catalog.SetName;
import io.egret.store.change.UnfinishedChangeException;
import io.egret.store.client.Workers;
import io.egret.store.read.Cursors;
import io.egret.table.ReadingVersions;
import io.egret.testing.OneByOne;
import io.egret.testing.SetUnderTest;
import io.egret.testing.Steps;
import io.egret.testing.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.junit.jupiter.api.Test;

/** UPDATE and DELETE run one at a time, and change all of their events or none. */
class ChangeIT {
  private static final EventSetOptions SMALL =
      EventSetOptions.DEFAULT.withSaltBuckets(2).withLayouts(Layout.PKT, Layout.TK);
  private static final int EVENTS = 8;

  @Test
  void aStatementThatDiesAtAnyStepIsFinishedOrLeftOutAndSaysWhich() throws IOException {
    SetUnderTest subject = counters();
    Set<String> outcomes = new HashSet<>();
    for (int step = 0; !outcomes.contains("done"); step++) {
      long before = counterOf(subject);
      AtomicInteger left = new AtomicInteger(step);
      StoredSet dying =
          Steps.watching(
              subject,
              change -> {
                if (left.getAndDecrement() <= 0) {
                  throw new Steps.Killed();
                }
              });
      Throwable failure = catchThrowable(() -> increment(dying));
      String outcome =
          failure == null
              ? "done"
              : failure.getMessage() != null && failure.getMessage().contains("is committed")
                  ? "committed"
                  : "left out";
      outcomes.add(outcome);

      // Maintenance, a restart and the next statement each finish it.
      if (step % 3 == 0) {
        Steps.maintainLater(subject);
      } else if (step % 3 == 1) {
        subject.set.admin().recover();
        Steps.letStatementRunOut(subject);
      } else {
        Steps.letStatementRunOut(subject);
        increment(subject.set);
        before++;
      }
      assertThat(counterOf(subject))
          .as("step %d", step)
          .isEqualTo(outcome.equals("left out") ? before : before + 1);
    }
    assertThat(outcomes).containsExactlyInAnyOrder("left out", "committed", "done");
  }

  @Test
  void aClientThatStallsAtAnyStepUndoesNoLaterStatement() throws IOException {
    SetUnderTest subject = counters();
    AtomicInteger left = new AtomicInteger(-1);
    for (int step = 0; left.get() < 0; step++) {
      long before = counterOf(subject);
      left.set(step);
      StoredSet stalling =
          Steps.watching(
              subject,
              change -> {
                if (left.getAndDecrement() == 0) {
                  Steps.letStatementRunOut(subject);
                  increment(subject.set);
                }
              });
      Throwable failure = catchThrowable(() -> increment(stalling));
      Steps.maintainLater(subject);

      assertThat(counterOf(subject))
          .as("step %d: %s", step, failure)
          .isEqualTo(before + (failure == null ? 1 : 0) + (left.get() < 0 ? 1 : 0));
    }
  }

  @Test
  void aCancelCountsUntilTheCommitAndNotAfterIt() throws IOException {
    SetUnderTest subject = counters();
    List<Long> counters = new ArrayList<>();
    for (int passes = 0; !counters.contains(1L); passes++) {
      AtomicInteger left = new AtomicInteger(passes);
      StoredSet cancelled =
          subject.set.withHint(
              null,
              () -> {
                if (left.getAndDecrement() <= 0) {
                  throw new CancellationException();
                }
              });
      Throwable failure = catchThrowable(() -> increment(cancelled));
      counters.add(counterOf(subject));
      assertThat(failure == null).isEqualTo(counters.contains(1L));
    }
    assertThat(counters).hasSizeGreaterThan(2);
    assertThat(subject.known().textTable(CatalogFamily.FIELDS).rowsWith("change")).isEmpty();
  }

  @Test
  void anUpdateThatWouldPassALimitChangesNothingAndBlocksNoOther() throws IOException {
    SetUnderTest subject = counters();
    Event.Builder wide = Event.at(99).origin(1, 99).host("h0").field("n", "0");
    IntStream.range(1, EventLimits.MAX_FIELDS).forEach(field -> wide.field("f" + field, "x"));
    subject.write(List.of(wide.build()));
    List<Event> values =
        subject.expected().stream()
            .map(event -> Event.at(0).field("more", "1").build().withId(event.id()))
            .toList();

    assertThatThrownBy(() -> SetUnderTest.update(subject.set, Cursors.over(values), Set.of("more")))
        .isNotInstanceOf(UnfinishedChangeException.class)
        .hasStackTraceContaining("2001 fields");

    assertThat(subject.readAll()).isEqualTo(subject.expected());
    assertThat(increment(subject.set)).isEqualTo(EVENTS + 1);
  }

  @Test
  void aReadingThatIsWrittenDuringAStatementComesAfterIt() throws IOException {
    SetUnderTest subject = new SetUnderTest(SMALL.withOnePerTime(true));
    List<Event> loaded =
        Stream.of("a", "b")
            .map(key -> Event.at(1).origin(1, 1).host(key).field("v", "1").build())
            .toList();
    subject.write(loaded);

    subject.set.change(
        Set.of("v"),
        OneByOne.of(
            () -> {
              List<Event> read = SetUnderTest.drain(DeletionIT.versions(subject));
              subject.write(List.of(Event.at(1).host("a").field("v", "100").build()));
              return Cursors.over(
                  read.stream()
                      .map(
                          event ->
                              Event.at(0)
                                  .field("v", "2")
                                  .field(
                                      ReadingVersions.VERSION, event.get(ReadingVersions.VERSION))
                                  .build()
                                  .withId(event.id()))
                      .toList());
            }));
    assertThat(DeletionIT.readings(subject)).containsExactly("a=100", "b=2");

    subject.write(loaded);
    subject.set.change(
        Set.of(),
        OneByOne.of(
            () -> {
              List<Event> read = SetUnderTest.drain(DeletionIT.versions(subject));
              assertThat(DeletionIT.readings(subject))
                  .as("after a replay")
                  .containsExactly("a=100", "b=2");
              subject.write(List.of(Event.at(1).host("b").field("v", "200").build()));
              return Cursors.over(read);
            }));
    assertThat(DeletionIT.readings(subject)).containsExactly("b=200");
  }

  @Test
  void anEventThatIsWrittenAgainKeepsItsUpdateUnlessItHasGrown() throws IOException {
    SetUnderTest subject = new SetUnderTest(SMALL);
    Event trace = Event.at(1).origin(1, 1).message("ann\n at a").build();
    subject.write(List.of(trace));
    Event redacted = Event.at(0).message("***\n at a").build().withId(subject.model.firstKey());
    SetUnderTest.update(subject.set, Cursors.over(List.of(redacted)), Set.of("_message"));

    subject.replace(List.of(trace));
    assertThat(subject.readAll()).containsExactly(redacted);
    subject.replace(List.of(Event.at(1).origin(1, 1).message("***\n at a\n at b").build()));
    assertThat(subject.readAll().get(0).message()).endsWith("at b");
  }

  @Test
  void aStreamIsRemovedOnlyOnceTheDeleteThatHasReadItIsDone() throws IOException {
    SetUnderTest subject = counters();
    List<Future<Long>> removal = new ArrayList<>();
    CompletableFuture<Boolean> asked = new CompletableFuture<>();

    subject.set.change(
        Set.of(),
        OneByOne.of(
            () -> {
              List<Event> read = subject.readAll().subList(0, 3);
              removal.add(
                  subject
                      .set
                      .workers()
                      .start(
                          () -> {
                            asked.complete(true);
                            subject.set.removeStream(1);
                            return (long) subject.set.deletedSeqs(1).size();
                          }));
              asked.join();
              assertThat(subject.readAll()).hasSize(EVENTS);
              return Cursors.over(read);
            }));

    assertThat(Workers.await(removal.get(0))).isEqualTo(3);
    assertThat(subject.readAll()).isEmpty();
  }

  @Test
  void maintenancePurgesTheValuesInJournals() throws Exception {
    SetUnderTest subject = counters();
    HRegion catalog =
        TestCluster.get()
            .utility()
            .getHBaseCluster()
            .getRegions(new SetName(subject.set.name()).catalogTable())
            .get(0);
    StoredSet flushing = Steps.watching(subject, change -> catalog.flush(true));
    Event value = Event.at(0).field("n", "the secret").build().withId(subject.model.firstKey());
    SetUnderTest.update(flushing, Cursors.over(List.of(value)), Set.of("n"));

    subject.set.admin().maintain(Duration.ofDays(1));

    TestCluster.get()
        .utility()
        .waitFor(
            200_000,
            () -> catalog.getStore(CatalogFamily.FIELDS.family()).getStorefilesCount() == 1);
    assertThat(DeletionIT.filesOf(catalog)).contains("field/").doesNotContain("the secret");
  }

  private static SetUnderTest counters() throws IOException {
    SetUnderTest subject = new SetUnderTest(SMALL);
    subject.write(
        IntStream.range(0, EVENTS)
            .mapToObj(n -> Event.at(n).origin(1, n).host("h" + n).field("n", "0").build())
            .toList());
    assertThat(subject.manifests()).hasSize(2);
    return subject;
  }

  private static long increment(StoredSet set) throws IOException {
    return set.change(
        Set.of("n"),
        OneByOne.of(
            () ->
                Cursors.over(
                    SetUnderTest.drain(set.withHint(Layout.PKT, () -> {}).read(Read.oldestFirst()))
                        .stream()
                        .map(
                            event ->
                                Event.at(0)
                                    .field("n", "" + (Long.parseLong(event.get("n")) + 1))
                                    .build()
                                    .withId(event.id()))
                        .toList())));
  }

  /** The one value that every event has in every layout. */
  private static long counterOf(SetUnderTest subject) throws IOException {
    List<String> values =
        Stream.concat(subject.readIn(Layout.PKT).stream(), subject.readIn(Layout.TK).stream())
            .map(event -> event.get("n"))
            .toList();
    assertThat(values).hasSize(2 * EVENTS).containsOnly(values.get(0));
    return Long.parseLong(values.get(0));
  }
}
