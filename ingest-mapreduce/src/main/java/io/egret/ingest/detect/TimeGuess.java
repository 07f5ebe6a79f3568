package io.egret.ingest.detect;

import io.egret.ingest.parse.TimeRule;
import io.egret.timestamp.TimeFormat;
import java.util.List;

/**
 * What a sample says about a file's times.
 *
 * @param rivals the formats that fit it equally well, the rule's among them
 */
record TimeGuess(TimeRule rule, List<TimeFormat> rivals, boolean hasYear) {}
