package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.FixedPoint;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.TextRange;
import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.encoding.CorruptionChecks;
import io.egret.block.encoding.IntegerSequence;
import io.egret.event.EventId;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.text.Utf8;
import java.io.IOException;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The time, stream, seq and key columns of a block, which together identify each row's event. */
public final class IdentityColumns {
  private final long[] times;
  private final long[] streams;
  private final long[] seqs;
  private final Column keys;

  /** The key of all rows, or null if they have several. Most blocks of a log have one. */
  private final @Nullable String onlyKey;

  IdentityColumns(BlockView block) throws IOException {
    this.times = block.times();
    this.streams = integersOf(block, Reserved.STREAM).toArray();
    this.seqs = integersOf(block, Reserved.SEQ).toArray();
    this.keys = block.column(Reserved.KEY);
    ValueVector values = keys.values();
    this.onlyKey =
        values.size() == 0
            ? ""
            : keys.isDense() && values.asText().entries().size() == 1 ? values.text(0) : null;
  }

  static IntegerSequence timesOf(BlockView block) throws IOException {
    IntegerSequence times = integersOf(block, Reserved.TIME);
    TimeRange range = block.header().times();
    CorruptionChecks.check(
        times.isWithin(range.start(), range.end() - 1), "a time is outside the header's range");
    return times;
  }

  private static IntegerSequence integersOf(BlockView block, String name) throws IOException {
    FixedPoint numbers = block.column(name).values().fixedPoint();
    if (numbers == null
        || numbers.scale() != 0
        || numbers.positions().cardinality() != block.header().count()) {
      throw new CorruptBlockException("an identity is incomplete");
    }
    return numbers.units();
  }

  public int size() {
    return times.length;
  }

  public EventId id(int row) {
    return new EventId(times[row], streams[row], seqs[row], key(row));
  }

  /** About the heap that it takes. */
  public long retainedBytes() {
    return (3L * Long.BYTES + Integer.BYTES) * times.length
        + keys.values().asText().entries().byteCount();
  }

  /** Compares two rows in event order. */
  public int compare(int left, int right) {
    return compare(left, this, right, /* keyFirst= */ false);
  }

  /**
   * Compares a row with one of another block.
   *
   * @param keyFirst for the order of the layouts KT and PKT, else event order
   */
  public int compare(int row, IdentityColumns other, int otherRow, boolean keyFirst) {
    int order = keyFirst ? compareKeys(row, other, otherRow) : 0;
    if (order == 0) {
      order = Long.compare(times[row], other.times[otherRow]);
    }
    if (order == 0) {
      order = Long.compare(streams[row], other.streams[otherRow]);
    }
    if (order == 0) {
      order = Long.compare(seqs[row], other.seqs[otherRow]);
    }
    return order != 0 || keyFirst ? order : compareKeys(row, other, otherRow);
  }

  /** Checks that the rows ascend strictly, and that the header claims nothing else of them. */
  void verify(BlockHeader header, Comparator<EventId> order) throws CorruptBlockException {
    EventId previous = id(0);
    CorruptionChecks.check(
        previous.equals(header.first()) && id(times.length - 1).equals(header.last()),
        "its first or last event is not the header's");
    for (int row = 1; row < times.length; row++) {
      EventId id = id(row);
      CorruptionChecks.check(order.compare(previous, id) < 0, "its events are out of order");
      previous = id;
    }
    verifyRange(header.identity(Reserved.TIME), times);
    verifyRange(header.identity(Reserved.STREAM), streams);
    verifyRange(header.identity(Reserved.SEQ), seqs);
    verifyKeys(header.identity(Reserved.KEY));
    for (int row = 0; row < times.length; row++) {
      CorruptionChecks.check(
          header.content().streams().overlaps(StreamRanges.Range.of(streams[row], seqs[row])),
          "an event is outside the header's streams");
    }
  }

  private static void verifyRange(ColumnSummary claimed, long[] values)
      throws CorruptBlockException {
    NumberSummary numbers = claimed.numbers();
    NumberSummary found = NumberSummary.of(ValueVector.ofIntegers(values));
    CorruptionChecks.check(
        found.count() == numbers.count()
            && found.min().equals(numbers.min())
            && found.max().equals(numbers.max()),
        "a range in the header is not that of the events");
  }

  private void verifyKeys(ColumnSummary claimed) throws CorruptBlockException {
    Texts entries = keys.values().asText().entries();
    TextRange range = claimed.range();
    for (int i = 0; i < entries.size(); i++) {
      String key = entries.get(i);
      boolean isClaimed =
          range == null ? claimed.dictionary().contains(key) : range.contains(key.getBytes(UTF_8));
      CorruptionChecks.check(
          isClaimed && !key.isEmpty() && !Utf8.longerThan(key, EventLimits.MAX_NAME_BYTES),
          "a key is outside the header's keys");
    }
  }

  private int compareKeys(int row, IdentityColumns other, int otherRow) {
    if (onlyKey != null && onlyKey.equals(other.onlyKey)) {
      return 0;
    }
    int mine = keys.positionOf(row);
    int theirs = other.keys.positionOf(otherRow);
    return mine < 0 || theirs < 0
        ? Boolean.compare(mine >= 0, theirs >= 0)
        : keys.values().asText().compare(mine, other.keys.values().asText(), theirs);
  }

  /** Empty if the row has none. */
  public String key(int row) {
    if (onlyKey != null) {
      return onlyKey;
    }
    int position = keys.positionOf(row);
    return position < 0 ? "" : keys.values().text(position);
  }
}
