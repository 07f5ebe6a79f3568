package io.egret.ingest.detect;

import io.egret.ingest.parse.TimeRule;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import java.util.List;
import java.util.Objects;

/**
 * The time rule that a sample suggests for a file.
 *
 * @param candidates the formats that fit it equally well, the rule's among them
 */
record TimeGuess(TimeRule rule, List<TimeFormat> candidates, boolean hasYear) {
  boolean hasDate() {
    return !rule.format().equals(TimeFormats.TIME_OF_DAY.name());
  }

  boolean admits(TimeRule other) {
    return Objects.equals(rule.position(), other.position())
        && Objects.equals(rule.field(), other.field())
        && candidates.stream().anyMatch(format -> format.name().equals(other.format()));
  }
}
