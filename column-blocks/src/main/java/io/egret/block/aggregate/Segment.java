package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.EventIds;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.EventId;
import io.egret.value.Values;

/**
 * The two ends of an unbroken stretch of one series. The steps within it are already in their
 * groups; the step up to its first number is not.
 */
final class Segment {
  /** The segment, its identity and numbers, and a map's entry. */
  private static final int FIXED_BYTES = 200;

  /** The first number's event. */
  final EventId start;

  /** Where the step up to the first number belongs. */
  final int group;

  final Number first;
  Number last;

  Segment(EventId start, int group, Number first, Number last) {
    this.start = start;
    this.group = group;
    this.first = first;
    this.last = last;
  }

  /** Takes the number here of each group of the aggregator that wrote it. */
  static Segment read(ByteSource in, int[] groups) throws CorruptBlockException {
    return new Segment(
        EventIds.read(in),
        groups[in.readCount(0, groups.length - 1)],
        readNumber(in),
        readNumber(in));
  }

  void write(ByteSink out) {
    EventIds.write(out, start);
    out.writeUnsigned(group);
    out.writeString(first.toString());
    out.writeString(last.toString());
  }

  long estimatedBytes() {
    return FIXED_BYTES + TypedValues.estimatedBytes(start.key());
  }

  private static Number readNumber(ByteSource in) throws CorruptBlockException {
    Number number = Values.number(in.readString());
    if (number == null) {
      throw new CorruptBlockException("a series ends in what is no number");
    }
    return number;
  }
}
