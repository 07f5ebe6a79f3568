package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.Intact;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.query.Aggregate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.UUID;
import java.util.function.Function;

/**
 * Follows every series for one {@code delta} or {@code increase}, and hands each step to the group
 * of the event that it ends at.
 *
 * <p>A region server joins its windows as they end, so a drain holds one {@link Segment} a series.
 * Drains are numbered, so a client joins those of one scan as they come, and keeps one segment for
 * each series and scan. Segments of a series never overlap: in the end, sorting them closes the
 * remaining gaps, whatever order they came in.
 */
final class SeriesChanges {
  /** Names a drain: which scan made it, and how many that scan had made before. */
  private record Drain(long scan, long number) {
    Drain next() {
      return new Drain(scan, number + 1);
    }
  }

  /** A strand and the event that it stands at. */
  private record Head(EventId id, Strand strand) {}

  private final FieldType type;
  private final GroupKeys keys;
  private final Function<GroupKey, Change> changes;
  private final Map<String, List<Strand>> window = new HashMap<>();

  /** What was added since the last drain, by key. */
  private final Map<String, Segment> added = new HashMap<>();

  /** What was merged, under the drain that would continue it, and then by key. */
  private final Map<Drain, Map<String, Segment>> merged = new HashMap<>();

  private Drain nextDrain = new Drain(UUID.randomUUID().getLeastSignificantBits(), 0);
  private long estimatedBytes;

  SeriesChanges(Aggregate aggregate, GroupKeys keys, Function<GroupKey, Change> changes) {
    this.type = Accumulators.columnOf(aggregate).type();
    this.keys = keys;
    this.changes = changes;
  }

  void add(List<Strand> strands) {
    for (Strand strand : strands) {
      window.computeIfAbsent(strand.id().key(), key -> new ArrayList<>()).add(strand);
    }
  }

  void endWindow() {
    window.values().forEach(this::follow);
    window.clear();
  }

  long estimatedBytes() {
    return estimatedBytes;
  }

  /** Writes what was added up to the last window's end, and forgets it. */
  void drain(ByteSink out) {
    out.writeSigned(nextDrain.scan);
    out.writeSigned(nextDrain.number);
    out.writeUnsigned(added.size());
    added.values().forEach(segment -> segment.write(out, keys));
    added.clear();
    estimatedBytes = 0;
    nextDrain = nextDrain.next();
  }

  void merge(ByteSource in) throws CorruptBlockException {
    Drain drain = new Drain(in.readSigned(), in.readSigned());
    Map<String, Segment> series = Objects.requireNonNullElseGet(merged.remove(drain), HashMap::new);
    Intact.check(merged.put(drain.next(), series) == null, "a reply came twice");
    for (int left = in.readCount(0, in.remaining()); left > 0; left--) {
      append(series, Segment.read(in, keys));
    }
  }

  /** Joins all segments, and tells the groups where each series begins. */
  void finish() {
    endWindow();
    List<Segment> segments = new ArrayList<>(added.values());
    merged.values().forEach(series -> segments.addAll(series.values()));
    added.clear();
    merged.clear();
    segments.sort(Comparator.comparing(Segment::start));
    Map<String, Segment> whole = new HashMap<>();
    segments.forEach(segment -> append(whole, segment));
    whole.forEach((key, series) -> changes.apply(series.group()).leaveOpen(key, series.first()));
  }

  /** Merges the strands of one series. */
  private void follow(List<Strand> strands) {
    PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::id));
    strands.forEach(strand -> heads.add(new Head(strand.id(), strand)));
    while (!heads.isEmpty()) {
      Head head = heads.remove();
      Strand strand = head.strand;
      Change change = changes.apply(strand.group());
      Number first = strand.number(type);
      if (strand.glide(heads.isEmpty() ? null : heads.element().id, change.mindsDrops())) {
        change.addStep(first, strand.number(type));
      }
      append(added, new Segment(head.id, strand.group(), first, strand.number(type)));
      if (strand.advance()) {
        heads.add(new Head(strand.id(), strand));
      }
    }
  }

  /** Adds a segment that comes straight after what the map has of its series. */
  private void append(Map<String, Segment> series, Segment next) {
    Segment before = series.get(next.key());
    if (before == null) {
      series.put(next.key(), next);
      estimatedBytes += next.estimatedBytes();
    } else {
      changes.apply(next.group()).addStep(before.last(), next.first());
      series.put(next.key(), before.endingWith(next.last()));
    }
  }
}
