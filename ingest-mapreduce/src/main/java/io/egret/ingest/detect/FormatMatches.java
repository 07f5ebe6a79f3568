package io.egret.ingest.detect;

import io.egret.datatype.Datatype;
import io.egret.datatype.DatatypeOption;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/**
 * The sampled records in which one time format matches at one location, which is a field or a word
 * position.
 */
final class FormatMatches<P> {
  final P location;
  final TimeFormat format;
  final BitSet records = new BitSet();
  boolean hasYear = true;
  boolean hasClock;
  long bytesRead;

  FormatMatches(P location, TimeFormat format) {
    this.location = location;
    this.format = format;
  }

  static List<TimeFormat> formatsToTry(Datatype rules) {
    return rules.get(DatatypeOption.TIME_FORMAT).map(List::of).orElse(TimeFormats.DETECTED);
  }

  void add(int record, ParsedTimestamp timestamp) {
    records.set(record);
    hasYear &= timestamp.hasYear();
    hasClock |= timestamp.hasClock();
  }

  int count() {
    return records.cardinality();
  }

  /** This format, and the others that match as many records but read them as other dates. */
  List<TimeFormat> tiesAmong(Collection<FormatMatches<P>> matches) {
    return matches.stream()
        .filter(other -> other.location.equals(location) && other.count() == count())
        .map(other -> other.format)
        .filter(other -> other.equals(format) || (isAmbiguous(other) && isAmbiguous(format)))
        .toList();
  }

  private static boolean isAmbiguous(TimeFormat format) {
    return format.evidence() == Evidence.AMBIGUOUS;
  }
}
