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
 *
 * @param start the first number's event
 * @param group where the step up to the first number belongs
 */
record Segment(EventId start, GroupKey group, Number first, Number last) {
  /** The record, its identity and numbers, and a map's entry. */
  private static final int FIXED_BYTES = 200;

  static Segment read(ByteSource in, GroupKeys keys) throws CorruptBlockException {
    return new Segment(EventIds.read(in), keys.read(in), readNumber(in), readNumber(in));
  }

  void write(ByteSink out, GroupKeys keys) {
    EventIds.write(out, start);
    keys.write(out, group);
    out.writeString(first.toString());
    out.writeString(last.toString());
  }

  String key() {
    return start.key();
  }

  Segment endingWith(Number number) {
    return new Segment(start, group, first, number);
  }

  long estimatedBytes() {
    return FIXED_BYTES + TypedValues.estimatedBytes(key()) + group.estimatedBytes();
  }

  private static Number readNumber(ByteSource in) throws CorruptBlockException {
    Number number = Values.number(in.readString());
    if (number == null) {
      throw new CorruptBlockException("a series ends in what is no number");
    }
    return number;
  }
}
