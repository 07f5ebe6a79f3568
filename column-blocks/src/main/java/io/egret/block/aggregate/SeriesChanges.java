package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.Intact;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.Aggregate;
import io.egret.query.OpenSum;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Follows every series for one {@code delta} or {@code increase}, and hands each step to the group
 * of the event that it ends at.
 *
 * <p>A region server joins its windows as they end, so a drain holds one {@link Segment} a series.
 * Drains are numbered, so a client joins those of one scan as they come, and keeps one segment for
 * each series and scan. Segments of a series never overlap: in the end, sorting them closes the
 * remaining gaps, whatever order they came in.
 */
final class SeriesChanges implements States {
  /** A change and its total. */
  private static final int BYTES_PER_GROUP = 96;

  /** Names a drain: which scan made it, and how many that scan had made before. */
  private record Drain(long scan, long number) {
    Drain next() {
      return new Drain(scan, number + 1);
    }
  }

  private final Aggregate aggregate;
  private final FieldType type;

  /** One for each group. */
  private final List<Change> changes = new ArrayList<>();

  private final Map<String, List<Strand>> window = new HashMap<>();

  /** What was added since the last drain, by key. */
  private final Map<String, Segment> added = new HashMap<>();

  /** What was merged, under the drain that would continue it, and then by key. */
  private final Map<Drain, Map<String, Segment>> merged = new HashMap<>();

  private Drain nextDrain = new Drain(UUID.randomUUID().getLeastSignificantBits(), 0);
  private long segmentBytes;

  SeriesChanges(Aggregate aggregate) {
    this.aggregate = aggregate;
    this.type = States.columnOf(aggregate).type();
  }

  @Override
  public List<String> columnsRead(String column) {
    return List.of(column, Reserved.TIME, Reserved.STREAM, Reserved.SEQ, Reserved.KEY);
  }

  @Override
  public void growTo(int groupCount) {
    while (changes.size() < groupCount) {
      changes.add(new Change(aggregate));
    }
  }

  @Override
  public boolean addWhole(ColumnSummary summary, int group) {
    return false;
  }

  /** The steps come when the window ends. */
  @Override
  public void add(Input input, int[] groups) throws IOException {
    for (Strand strand : Strand.allIn(input, groups)) {
      window.computeIfAbsent(strand.key(), key -> new ArrayList<>(2)).add(strand);
    }
  }

  @Override
  public void endWindow() {
    window.forEach(this::mergeStrands);
    window.clear();
  }

  @Override
  public void drain(ByteSink out, int groupCount) {
    changes.forEach(change -> change.write(out));
    out.writeSigned(nextDrain.scan);
    out.writeSigned(nextDrain.number);
    out.writeUnsigned(added.size());
    added.values().forEach(segment -> segment.write(out));
    changes.clear();
    added.clear();
    segmentBytes = 0;
    nextDrain = nextDrain.next();
  }

  @Override
  public void merge(ByteSource in, int[] groups) throws CorruptBlockException {
    for (int group : groups) {
      changes.get(group).merge(in);
    }
    Drain drain = new Drain(in.readSigned(), in.readSigned());
    Map<String, Segment> series = Objects.requireNonNullElseGet(merged.remove(drain), HashMap::new);
    Intact.check(merged.put(drain.next(), series) == null, "a reply came twice");
    for (int left = in.readCount(0, in.remaining()); left > 0; left--) {
      append(series, Segment.read(in, groups));
    }
  }

  /** Joins all segments, and tells the groups where each series begins. */
  @Override
  public void finish() {
    endWindow();
    List<Segment> segments = new ArrayList<>(added.values());
    merged.values().forEach(series -> segments.addAll(series.values()));
    added.clear();
    merged.clear();
    segments.sort(Comparator.comparing(segment -> segment.start));
    Map<String, Segment> whole = new HashMap<>();
    segments.forEach(segment -> append(whole, segment));
    whole.forEach((key, series) -> changes.get(series.group).leaveOpen(key, series.first));
  }

  @Override
  public OpenSum result(int group) {
    return changes.get(group);
  }

  @Override
  public long estimatedBytes() {
    return segmentBytes + (long) BYTES_PER_GROUP * changes.size();
  }

  /** Follows the strands of one series, in event order. */
  private void mergeStrands(String key, List<Strand> strands) {
    Strand strand = strands.get(0);
    if (strands.size() > 1) {
      PriorityQueue<Strand> waiting = new PriorityQueue<>(strands);
      for (strand = waiting.remove(); !waiting.isEmpty(); strand = waiting.remove()) {
        if (follow(key, strand, waiting.element())) {
          waiting.add(strand);
        }
      }
    }
    boolean hasMore = true;
    while (hasMore) {
      hasMore = follow(key, strand, null);
    }
  }

  /** Takes a strand's next numbers, before those of the rival, and says whether it has more. */
  private boolean follow(String key, Strand strand, @Nullable Strand rival) {
    Change change = changes.get(strand.group());
    Number first = strand.number(type);
    Segment series = added.get(key);
    if (series == null) {
      series = new Segment(strand.id(), strand.group(), first, first);
      append(added, series);
    } else {
      change.addStep(series.last, first);
      series.last = first;
    }
    if (strand.glide(rival, change.mindsDrops())) {
      series.last = strand.number(type);
      change.addStep(first, series.last);
    }
    return strand.advance();
  }

  /** Adds a segment that comes straight after what the map has of its series. */
  private void append(Map<String, Segment> series, Segment next) {
    Segment before = series.putIfAbsent(next.start.key(), next);
    if (before == null) {
      segmentBytes += next.estimatedBytes();
    } else {
      changes.get(next.group).addStep(before.last, next.first);
      before.last = next.last;
    }
  }
}
