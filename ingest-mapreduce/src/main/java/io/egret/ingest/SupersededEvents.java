package io.egret.ingest;

import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.stream.DeletedRanges.Range;
import io.egret.ingest.stream.StreamIds;
import io.egret.ingest.stream.StreamRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes the stored events that a load is about to rewrite under new identities, and finds the
 * byte ranges of those that had been deleted.
 *
 * <p>Each step is idempotent, because tombstones survive the removal. They are read after the
 * removal, when any DELETE that saw the events has ended.
 */
record SupersededEvents(Destination set, long stream) {
  /**
   * Removes the unfinished last record, which may have been completed since. Returns its range if
   * it had been deleted.
   */
  List<Range> removeUnfinished() throws IOException {
    long unfinished = StreamIds.unfinished(stream);
    set.removeStream(unfinished);
    return set.deletedSeqs(unfinished).stream().map(Range::at).toList();
  }

  /** Removes all of the stream's events and tombstones, for --replace. */
  void removeAndForgetAll() throws IOException {
    for (long each : List.of(StreamIds.unfinished(stream), stream)) {
      set.removeStream(each);
      set.forgetDeletions(each);
    }
  }

  /**
   * Removes all events of a file that is read afresh, and returns the ranges of the deleted ones.
   * Each range covers a whole old record, since record boundaries may now differ.
   */
  List<Range> removeAll(StreamRecord.Superseded earlier, String name, Content file)
      throws IOException {
    List<Range> deleted = new ArrayList<>(removeUnfinished());
    set.removeStream(stream);
    set.deletedSeqs(stream).forEach(seq -> deleted.add(Range.at(seq)));
    if (!deleted.isEmpty()) {
      deleted.addAll(LoadException.withFileName(name, () -> wholeRecords(deleted, earlier, file)));
    }
    return deleted;
  }

  private static List<Range> wholeRecords(
      List<Range> starts, StreamRecord.Superseded earlier, Content file) throws IOException {
    Set<Range> wanted = new HashSet<>(starts);
    List<Range> records = new ArrayList<>();
    SampledFile.passOver(file.upTo(earlier.length()))
        .run(
            earlier.syntax(),
            scanner -> {
              if (wanted.contains(Range.at(scanner.record().start()))) {
                records.add(new Range(scanner.record().start(), scanner.record().after()));
              }
              return true;
            });
    return records;
  }
}
