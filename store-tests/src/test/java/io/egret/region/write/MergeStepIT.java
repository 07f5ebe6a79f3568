package io.egret.region.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.encoding.BlockLimits;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.region.read.DecodedCache;
import io.egret.region.read.RegionReader;
import io.egret.rowkey.RowKey;
import io.egret.store.read.Cursors;
import io.egret.table.Run;
import io.egret.testing.SetUnderTest;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What happens between a step's preparation and its commit is never lost or undone. */
class MergeStepIT {
  private SetUnderTest subject;
  private SpanLocks spans;
  private RowKey span;

  @BeforeEach
  void writeTwoOverlappingRuns() throws IOException {
    subject = new SetUnderTest(EventSetOptions.DEFAULT.withLayouts(Layout.TK).withSaltBuckets(1));
    subject.write(List.of(event(1, "a"), event(5, "a")));
    subject.write(List.of(event(3, "a"), event(90, "a")));
    spans = new SpanLocks(subject.regions().get(0), subject.rowKeys(), new DecodedCache());
    span = subject.rowKeys().spanOf(subject.model.firstKey());
  }

  @AfterEach
  void theSetIsWhole() throws IOException {
    assertThat(subject.readAll()).isEqualTo(subject.expected());
    subject.set.pack();
    assertThat(subject.readAll()).isEqualTo(subject.expected());
    assertThat(subject.orphans()).isEmpty();
  }

  @Test
  void aBlockThatJoinsASourceStaysInIt() throws IOException {
    MergeStep step = prepare();
    subject.write(List.of(event(7, "a")));

    assertThat(commit(step)).isTrue();
    assertThat(runs()).extracting(Run::events).containsExactly(1L, 4L);
  }

  @Test
  void anUpdateInvalidatesTheStep() throws IOException {
    MergeStep step = prepare();
    Event changed = SetUnderTest.keyed(event(5, "b"));
    SetUnderTest.update(subject.set, Cursors.over(List.of(changed)), Set.of("v"));
    subject.model.put(changed.id(), changed);

    assertThat(commit(step)).isFalse();
  }

  @Test
  void aDeleteInvalidatesTheStep() throws IOException {
    MergeStep step = prepare();
    SetUnderTest.delete(
        subject.set, Cursors.over(List.of(subject.model.pollFirstEntry().getValue())));

    assertThat(commit(step)).isFalse();
  }

  @Test
  void aStepIsCommittedOnlyOnce() throws IOException {
    MergeStep step = prepare();

    assertThat(commit(prepare())).isTrue();
    assertThat(commit(step)).isFalse();
  }

  @Test
  void aLongMergeStartsOnlyFromUnchangedRuns() throws IOException {
    int count = 5 * BlockLimits.MAX_EVENTS;
    subject.write(IntStream.range(0, count).mapToObj(i -> event(100 + 2 * i, "a")).toList());
    subject.write(IntStream.range(0, count).mapToObj(i -> event(101 + 2 * i, "a")).toList());
    subject.write(List.of(event(2, "a")));
    MergeStep outdated = prepare();
    subject.write(List.of(event(4, "a")));
    assertThat(commit(outdated)).isFalse();

    assertThat(commit(prepare())).isTrue();
    assertThat(runs()).extracting(Run::role).contains(Run.Role.TARGET);
    MergeStep next = prepare();
    subject.write(List.of(event(6, "a")));
    assertThat(commit(next)).isTrue();
  }

  private MergeStep prepare() throws IOException {
    try (RegionReader reader = spans.reader()) {
      return MergeStep.prepare(reader, span, runs());
    }
  }

  /** Returns whether the step still applied. */
  private boolean commit(MergeStep step) throws IOException {
    return spans.change(
        span,
        editor -> {
          boolean applies = step.stillAppliesTo(editor);
          if (applies) {
            step.commit(editor);
          }
          return applies;
        });
  }

  private List<Run> runs() throws IOException {
    return subject.manifests().get(0).runs();
  }

  private static Event event(long time, String value) {
    return Event.at(time).origin(1, time).host("h").field("v", value).build();
  }
}
