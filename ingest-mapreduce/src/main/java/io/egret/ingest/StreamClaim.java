package io.egret.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.stream.Fingerprint;
import io.egret.ingest.stream.FingerprintMatch;
import io.egret.ingest.stream.PathRecord;
import io.egret.ingest.stream.PrefixHash;
import io.egret.ingest.stream.StreamIds;
import io.egret.ingest.stream.StreamLedger;
import io.egret.ingest.stream.StreamRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stream that a file belongs to and pins it in the ledger, or refuses the file. The
 * package {@code io.egret.ingest.stream} explains the rules.
 */
final class StreamClaim {
  private final StreamLedger ledger;
  private final SampledFile file;
  private final Content content;
  private final Set<Long> replaced;
  private final byte[] firstBytes;
  private final FileIds ids;

  /** A stream's record, and how the file compares with it. */
  record Match(StreamLedger.Entry entry, FingerprintMatch fingerprintMatch) {}

  /**
   * Prepares a claim.
   *
   * @param content the part of the file that is to be loaded
   * @param replaced the streams that this load has started afresh, which --replace leaves alone
   */
  StreamClaim(StreamLedger ledger, SampledFile file, Content content, Set<Long> replaced)
      throws IOException {
    this.ledger = ledger;
    this.file = file;
    this.content = content;
    this.replaced = replaced;
    this.firstBytes = LoadException.withFileName(name(), () -> PrefixHash.bytesOf(content));
    this.ids = FileIds.of(file, firstBytes, ledger);
  }

  PrefixHash prefixHash() {
    return PrefixHash.of(firstBytes);
  }

  boolean isKnown() throws IOException {
    return !matches().isEmpty();
  }

  /**
   * Pins the file's stream.
   *
   * @param newIfEdited whether a file with a known first event but other content gets a new stream,
   *     instead of being refused
   */
  Match pin(boolean newIfEdited) throws IOException {
    Optional<Match> pinned;
    do {
      pinned = tryToPin(newIfEdited);
    } while (pinned.isEmpty());
    return pinned.get();
  }

  private Optional<Match> tryToPin(boolean newIfEdited) throws IOException {
    LoadOptions options = file.settings().options();
    List<Match> matches = matches();
    if (matches.isEmpty()) {
      return begin(ids.stream(), matchWholeFile());
    }
    Match best = matches.get(0);
    StreamRecord record = best.entry().record();
    Fingerprint now = best.fingerprintMatch().fingerprint();
    boolean replaces = options.replaces() && !replaced.contains(best.entry().stream());
    if (replaces) {
      FingerprintMatch fingerprintMatch =
          best.fingerprintMatch().agrees() ? best.fingerprintMatch() : matchWholeFile();
      return restart(
          best.entry(),
          record.replacedBy(file.reading(), fingerprintMatch.fingerprint()),
          fingerprintMatch);
    }
    if (fits(best) && wasReadTooYoung(record, now)) {
      return restart(best.entry(), record.rereadAs(file.reading(), now), best.fingerprintMatch());
    }
    if (fits(best)) {
      return ledger
          .swap(best.entry().stream(), best.entry(), record.pinning(now))
          .map(entry -> new Match(entry, best.fingerprintMatch()));
    }
    if (options.has(LoadOptions.AS_NEW) || (newIfEdited && !best.fingerprintMatch().agrees())) {
      return pinAsNew();
    }
    throw refusal(best);
  }

  private Optional<Match> pinAsNew() throws IOException {
    FingerprintMatch fingerprintMatch = matchWholeFile();
    String difference =
        fingerprintMatch.fingerprint().hash() + " " + file.settings().shapingEvents();
    long stream = StreamIds.below(ids.stream(), difference.getBytes(UTF_8));
    Optional<StreamLedger.Entry> same = ledger.read(stream);
    return same.isPresent()
        ? Optional.of(new Match(same.get(), fingerprintMatch))
        : begin(stream, fingerprintMatch);
  }

  private Optional<Match> begin(long stream, FingerprintMatch fingerprintMatch) throws IOException {
    StreamRecord record =
        StreamRecord.first(file.reading(), fingerprintMatch.fingerprint(), ids.hostToPin());
    return beginRevision(stream, null, record, fingerprintMatch);
  }

  private Optional<Match> restart(
      StreamLedger.Entry old, StreamRecord next, FingerprintMatch fingerprintMatch)
      throws IOException {
    return beginRevision(old.stream(), old, next, fingerprintMatch);
  }

  private Optional<Match> beginRevision(
      long stream,
      StreamLedger.@Nullable Entry old,
      StreamRecord record,
      FingerprintMatch fingerprintMatch)
      throws IOException {
    ledger.addToPath(ids.path(), new PathRecord.Entry(stream, prefixHash()));
    Optional<StreamLedger.Entry> pinned = ledger.swap(stream, old, record);
    pinned.ifPresent(entry -> replaced.add(stream));
    return pinned.map(entry -> new Match(entry, fingerprintMatch));
  }

  /**
   * The streams that may be this file's, best first: one with the same content and options, then
   * one with the same content.
   */
  private List<Match> matches() throws IOException {
    Set<Long> candidates =
        new LinkedHashSet<>(ledger.readPath(ids.path()).streamsMatching(firstBytes));
    candidates.add(ids.stream());
    Optional<StreamLedger.Entry> own = ledger.read(ids.stream());
    List<Match> matches = new ArrayList<>();
    for (long stream : candidates) {
      StreamLedger.Entry entry = (stream == ids.stream() ? own : ledger.read(stream)).orElse(null);
      if (entry == null) {
        continue;
      }
      Match match =
          new Match(
              entry,
              LoadException.withFileName(
                  name(), () -> FingerprintMatch.against(entry.record().content(), content)));
      if (own.isEmpty()
          && match.fingerprintMatch().fingerprint().length() < entry.record().content().length()) {
        // A shorter copy cannot be checked to its end, so it must at least have a known first
        // event.
        continue;
      }
      if (fits(match)) {
        return List.of(match);
      }
      if (match.fingerprintMatch().agrees() || stream == ids.stream()) {
        matches.add(match.fingerprintMatch().agrees() ? 0 : matches.size(), match);
      }
    }
    return matches;
  }

  private boolean fits(Match match) {
    return match.fingerprintMatch().agrees()
        && match.entry().record().reading().options().equals(file.settings().shapingEvents());
  }

  /**
   * Whether the file was too short at its first load to show its format or times, and shows them
   * now. It may have had only a banner or half a line.
   */
  private boolean wasReadTooYoung(StreamRecord record, Fingerprint now) {
    long before = record.content().length();
    return before < file.sample().reach()
        && before < now.length()
        && file.detection().improvesOn(record.reading().syntax());
  }

  private FingerprintMatch matchWholeFile() throws LoadException {
    return LoadException.withFileName(name(), () -> FingerprintMatch.of(content));
  }

  private LoadException refusal(Match match) {
    String reason =
        match.fingerprintMatch().agrees()
            ? "it was loaded with other options ("
                + differences(match.entry().record().reading().options())
                + ")"
            : "it has been edited since it was loaded, or another file here started with the same event";
    return new LoadException(
        name(),
        reason + "; give --replace to drop its stored events first, or --as-new to keep them too");
  }

  private String differences(Map<String, String> before) {
    Map<String, String> now = file.settings().shapingEvents();
    Set<String> flags = new TreeSet<>(before.keySet());
    flags.addAll(now.keySet());
    return flags.stream()
        .filter(flag -> !Objects.equals(before.get(flag), now.get(flag)))
        .map(
            flag ->
                before.containsKey(flag) ? "--" + flag + " " + before.get(flag) : "no --" + flag)
        .collect(Collectors.joining(", "));
  }

  private String name() {
    return file.source().name();
  }
}
