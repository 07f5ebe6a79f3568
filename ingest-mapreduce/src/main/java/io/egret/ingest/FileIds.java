package io.egret.ingest;

import io.egret.ingest.source.Rotation;
import io.egret.ingest.source.SharedPaths;
import io.egret.ingest.stream.PathRecord;
import io.egret.ingest.stream.StreamIds;
import io.egret.ingest.stream.StreamLedger;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file's two ids in the ledger: that of its path, and that of its stream. See the package {@code
 * io.egret.ingest.stream}.
 *
 * <p>The ids of a local file hash its host. Those of a file on a shared file system do not, unless
 * the user names the host, so that every machine computes the same stream. Release 1 hashed the
 * loading machine's name for shared files too. Such a stream is adopted, by an alias, when that
 * machine loads the file again.
 *
 * @param hostToPin the host for a new stream's record, if the ids do not depend on it
 */
record FileIds(long path, long stream, @Nullable String hostToPin) {
  static FileIds of(SampledFile file, byte[] firstBytes, StreamLedger ledger) throws IOException {
    if (!file.source().isShared()) {
      return onHost(file, Rotation.originalPath(file.source().uri()));
    }
    long path = StreamIds.ofSharedPath(SharedPaths.canonical(file.source().uri()));
    long stream = StreamIds.below(path, file.detection().firstEvent());
    Optional<StreamLedger.Entry> known = readThroughAlias(stream, ledger);
    if (file.settings().namesHost()) {
      FileIds ofHost = onNamedHost(file, firstBytes, ledger);
      // Naming the host that the file has anyway does not make it another file.
      boolean isSameHost =
          known.isPresent()
              && file.host().equals(known.get().record().host())
              && ledger.read(ofHost.stream).isEmpty();
      if (!isSameHost) {
        return ofHost;
      }
    } else if (known.isEmpty()) {
      for (String spelling : file.source().spellings()) {
        adopt(onHost(file, spelling), new FileIds(path, stream, null), file, firstBytes, ledger);
      }
      known = readThroughAlias(stream, ledger);
    }
    return new FileIds(path, known.map(StreamLedger.Entry::stream).orElse(stream), file.host());
  }

  /**
   * The ids of a shared file whose host the user names. Uses release 1's spelling of the path if
   * the ledger has it.
   */
  private static FileIds onNamedHost(SampledFile file, byte[] firstBytes, StreamLedger ledger)
      throws IOException {
    for (String spelling : file.source().spellings()) {
      FileIds old = onHost(file, spelling);
      if (ledger.read(old.stream).isPresent()
          || !ledger.readPath(old.path).streamsMatching(firstBytes).isEmpty()) {
        return old;
      }
    }
    return onHost(file, SharedPaths.canonical(file.source().uri()));
  }

  private static FileIds onHost(SampledFile file, String originalPath) {
    long path = StreamIds.ofPath(file.host(), originalPath);
    return new FileIds(path, StreamIds.below(path, file.detection().firstEvent()), null);
  }

  private static Optional<StreamLedger.Entry> readThroughAlias(long stream, StreamLedger ledger)
      throws IOException {
    Optional<StreamLedger.Entry> own = ledger.read(stream);
    Optional<Long> alias = own.isPresent() ? Optional.empty() : ledger.readAlias(stream);
    return alias.isPresent() ? ledger.read(alias.get()) : own;
  }

  /**
   * Links a release 1 stream to the shared ids. The alias is written last, so if this load dies the
   * next one repeats the work.
   */
  private static void adopt(
      FileIds old, FileIds shared, SampledFile file, byte[] firstBytes, StreamLedger ledger)
      throws IOException {
    List<PathRecord.Entry> latestFirst = ledger.readPath(old.path).entries();
    for (int i = latestFirst.size() - 1; i >= 0; i--) {
      PathRecord.Entry entry = latestFirst.get(i);
      if (entry.opening().isPrefixOf(firstBytes) && pinHost(entry.stream(), file.host(), ledger)) {
        ledger.addToPath(shared.path, entry);
      }
    }
    if (pinHost(old.stream, file.host(), ledger)) {
      ledger.addAlias(shared.stream, old.stream);
    }
  }

  /** Records the host in a stream's record, and returns whether the stream exists. */
  private static boolean pinHost(long stream, String host, StreamLedger ledger) throws IOException {
    Optional<StreamLedger.Entry> entry;
    do {
      entry = ledger.read(stream);
    } while (entry.isPresent()
        && ledger.swap(stream, entry.get(), entry.get().record().pinningHost(host)).isEmpty());
    return entry.isPresent();
  }
}
