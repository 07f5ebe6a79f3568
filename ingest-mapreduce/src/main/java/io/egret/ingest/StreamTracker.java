package io.egret.ingest;

import io.egret.ingest.parse.Syntax;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.stream.DeletedRanges;
import io.egret.ingest.stream.DeletedRanges.Range;
import io.egret.ingest.stream.Fingerprint;
import io.egret.ingest.stream.Fingerprinter;
import io.egret.ingest.stream.StreamLedger;
import io.egret.ingest.stream.StreamRecord;
import io.egret.ingest.stream.StreamRecord.Cut;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Updates the ledger for one load: it pins each file's stream before the events are written, and
 * marks it as loaded afterwards. See the package {@code io.egret.ingest.stream}.
 */
final class StreamTracker {
  private final Destination set;
  private final StreamLedger ledger;
  private final Set<Long> replaced = new HashSet<>();

  /** A plan, and the fingerprinter that can continue when its file grows. */
  record Pinned(LoadPlan plan, Fingerprinter fingerprinter) {}

  StreamTracker(Destination set) {
    this.set = set;
    this.ledger = new StreamLedger(set);
  }

  boolean isKnown(SampledFile file) throws IOException {
    return new StreamClaim(ledger, file, file.source(), replaced).isKnown();
  }

  LoadPlan plan(SampledFile file) throws IOException {
    return pin(file, file.source(), false).plan();
  }

  /** Pins this much of a file, and removes the stored events that it supersedes. */
  Pinned pin(SampledFile file, Content content, boolean newIfEdited) throws IOException {
    StreamClaim claim = new StreamClaim(ledger, file, content, replaced);
    StreamClaim.Match match = claim.pin(newIfEdited);
    StreamLedger.Entry entry = match.entry();
    long length = match.fingerprintMatch().fingerprint().length();
    StreamRecord record = entry.record();
    List<Cut> cuts = record.cutsBefore(length);
    String name = file.source().name();
    DeletedRanges deleted = removeSuperseded(name, entry, cuts, content).deletedRanges();
    Syntax syntax = record.reading().syntax();
    StreamSpec spec =
        StreamSpec.of(
            entry.stream(),
            record.reading(),
            Objects.requireNonNullElse(record.host(), file.host()),
            file.settings().options(),
            set.options().keyFields());
    List<String> warnings = new ArrayList<>(file.warnings(syntax));
    if (record.mustEmpty() && set.options().onePerTime()) {
      warnings.add("in a one_per_time set, --replace overwrites readings but drops none");
    }
    boolean splittable =
        syntax.canStartAnywhere() && !LoadException.withFileName(name, file.source()::isCompressed);
    long start =
        cuts.isEmpty()
            ? length
            : LoadException.withFileName(
                name,
                () ->
                    splittable ? ResumePoints.atOrBefore(cuts.get(0).length(), spec, content) : 0);
    List<Long> offsets = cuts.stream().map(Cut::length).toList();
    return new Pinned(
        new LoadPlan(
            new LoadPlan.Parts(
                name,
                file.source().uri(),
                claim.prefixHash(),
                spec,
                record.revision(),
                offsets,
                deleted,
                start,
                length,
                splittable,
                warnings)),
        match.fingerprintMatch().fingerprinter());
  }

  /**
   * Pins the new length of a followed file. Returns false if another load has changed the stream,
   * and the file must then be planned again.
   */
  boolean pinGrowth(LoadPlan plan, long loaded, Fingerprint grown) throws IOException {
    StreamLedger.Entry entry = ledger.read(plan.stream()).orElse(null);
    return entry != null
        && entry.record().revision() == plan.parts().revision()
        && entry.record().cuts().equals(List.of(new Cut(loaded, false)))
        && ledger.swap(plan.stream(), entry, entry.record().pinning(grown)).isPresent();
  }

  /** Marks a plan as loaded. Call it only once the plan's events are durable. */
  void recordLoaded(LoadPlan plan, boolean ragged) throws IOException {
    if (!plan.isEmpty()) {
      recordLoaded(plan, new Cut(plan.end(), ragged), plan.parts().cuts());
    }
  }

  void recordLoaded(LoadPlan plan, Cut end, List<Long> repaired) throws IOException {
    update(
        plan.file(),
        plan.stream(),
        plan.parts().revision(),
        record -> record.loaded(end, repaired));
  }

  /**
   * Removes the events that this load will rewrite. Returns the stream's record, updated with the
   * ranges of any that had been deleted.
   */
  private StreamRecord removeSuperseded(
      String file, StreamLedger.Entry entry, List<Cut> cuts, Content content) throws IOException {
    StreamRecord record = entry.record();
    SupersededEvents events = new SupersededEvents(set, entry.stream());
    if (!record.mustEmpty()) {
      List<Range> deleted =
          cuts.stream().anyMatch(Cut::ragged) ? events.removeUnfinished() : List.of();
      return deleted.isEmpty()
          ? record
          : update(file, entry.stream(), record.revision(), now -> now.deleting(deleted));
    }
    StreamRecord.Superseded earlier = record.superseded();
    if (earlier == null) {
      events.removeAndForgetAll();
      return update(file, entry.stream(), record.revision(), StreamRecord::emptied);
    }
    List<Range> deleted = events.removeAll(earlier, file, content);
    return update(file, entry.stream(), record.revision(), now -> now.deleting(deleted).emptied());
  }

  /**
   * Updates a stream's record by compare-and-set. Fails if the revision has changed, so that facts
   * about old content are never applied to new content.
   */
  private StreamRecord update(
      String file, long stream, int revision, UnaryOperator<StreamRecord> change)
      throws IOException {
    Optional<StreamLedger.Entry> changed;
    do {
      Optional<StreamLedger.Entry> entry =
          ledger.read(stream).filter(read -> read.record().revision() == revision);
      if (entry.isEmpty()) {
        throw new LoadException(
            file, "another load replaced its events meanwhile; load it again with --replace");
      }
      changed = ledger.swap(stream, entry.get(), change.apply(entry.get().record()));
    } while (changed.isEmpty());
    return changed.get().record();
  }
}
