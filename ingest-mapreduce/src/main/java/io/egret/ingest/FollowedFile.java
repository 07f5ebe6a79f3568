package io.egret.ingest;

import io.egret.ingest.parse.Syntax;
import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.source.HeldFile;
import io.egret.ingest.source.Source;
import io.egret.ingest.stream.Fingerprinter;
import io.egret.ingest.stream.StreamRecord.Cut;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads one file under {@code --follow}. While the file only grows, its reader stays open and each
 * poll reads only the new bytes. After any other change it is planned afresh, like a file in any
 * load.
 */
final class FollowedFile implements Closeable {
  private static final int SEAM_BYTES = 256;

  private final HeldFile file;
  private final LoadSettings settings;
  private final StreamTracker streams;
  private final Sink sink;
  private final BooleanSupplier goesOn;
  private Source.@Nullable Status seen;
  private @Nullable Reader reader;
  private boolean isSuccessor;

  /**
   * The open reader. Its {@code seam} is the last bytes that it read, which show whether the file
   * has been overwritten.
   */
  private static final class Reader {
    final LoadPlan plan;
    final EventReader events;
    final Fingerprinter fingerprinter;
    final long sampleReach;
    long length;

    /** How far a half-written line has been searched for its end. */
    long searched;

    byte[] seam = {};

    Reader(StreamTracker.Pinned pinned, EventReader events, long sampleReach) {
      this.sampleReach = sampleReach;
      this.plan = pinned.plan();
      this.events = events;
      this.fingerprinter = pinned.fingerprinter();
    }

    Syntax syntax() {
      return plan.parts().spec().reading().syntax();
    }
  }

  /** The load that the file is part of. */
  record Load(LoadSettings settings, StreamTracker streams, Sink sink, BooleanSupplier goesOn) {}

  /**
   * Opens a file.
   *
   * @param isSuccessor whether it has replaced another file at its path, which may have started
   *     with the same event
   */
  FollowedFile(Source source, Load load, boolean isSuccessor) throws LoadException {
    this.file = LoadException.withFileName(source.name(), () -> new HeldFile(source));
    this.settings = load.settings();
    this.streams = load.streams();
    this.sink = load.sink();
    this.goesOn = load.goesOn();
    this.isSuccessor = isSuccessor;
  }

  String name() {
    return file.name();
  }

  /** Whether it has changed other than by growing, or has not been polled yet. */
  boolean mayHaveRotated() throws LoadException {
    Reader open = reader;
    return !withFileName(file::status).equals(seen) && (open == null || !isIntact(open));
  }

  boolean hasItsName() {
    return file.hasItsName();
  }

  /** Loads the new complete lines, if the file has changed since the last poll. */
  Optional<FileSummary> poll() throws IOException {
    Source.Status before = seen;
    Source.Status now = withFileName(file::status);
    seen = now;
    if (now.equals(before)) {
      return Optional.empty();
    }
    Reader open = reader;
    reader = null;
    if (open != null) {
      boolean isIntact = isIntact(open);
      isSuccessor |= !isIntact;
      // A short file without times may yet show that it has some.
      boolean isSettled = open.syntax().time() != null || open.length >= open.sampleReach;
      long length = isIntact && isSettled ? wholeLength(open, now.size()) : -1;
      if (length == open.length) {
        reader = open;
        return Optional.empty();
      }
      if (length > 0 && pinGrowth(open, length)) {
        open.events.growTo(length);
        return Optional.of(drain(open, length, List.of(open.length)));
      }
    }
    return withFileName(file::isCompressed) ? finish() : restart();
  }

  /** Loads what is left of a file that nobody writes to any more, a last half line included. */
  Optional<FileSummary> finish() throws IOException {
    if (withFileName(file::isParquet)) {
      throw new LoadException(
          file.name(), "a Parquet file does not grow; load it without --follow");
    }
    Reader open = reader;
    reader = null;
    if (open != null && open.length == withFileName(file::status).size()) {
      return Optional.empty();
    }
    Optional<SampledFile> sampled = SampledFile.of(file, settings, false);
    if (sampled.isEmpty()) {
      return Optional.empty();
    }
    LoadPlan plan = streams.pin(sampled.get(), file, isSuccessor).plan();
    if (plan.isEmpty()) {
      return Optional.empty();
    }
    try (EventReader events = EventReader.open(plan, file, plan.start(), plan.end())) {
      boolean complete = sink.drain(events, goesOn);
      LoadCounts counts = events.counts().withAdded(sink.flush());
      if (complete) {
        streams.recordLoaded(plan, events.leftUnfinished());
      }
      return Optional.of(plan.summary(plan.withLineNumbers(counts, file)));
    }
  }

  boolean isKnown() throws IOException {
    Optional<SampledFile> sampled = SampledFile.of(file, settings, false);
    return sampled.isPresent() && streams.isKnown(sampled.get());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private Optional<FileSummary> restart() throws IOException {
    Optional<SampledFile> sampled = SampledFile.of(file, settings, true);
    if (sampled.isEmpty()) {
      return Optional.empty();
    }
    Content whole = file.upTo(wholeLength(sampled.get().detection().draft(), 0));
    StreamTracker.Pinned pinned = streams.pin(sampled.get(), whole, isSuccessor);
    LoadPlan plan = pinned.plan();
    return Optional.of(
        drain(
            new Reader(pinned, EventReader.openGrowing(plan, file), sampled.get().sample().reach()),
            plan.end(),
            plan.parts().cuts()));
  }

  private boolean isIntact(Reader open) throws LoadException {
    return Arrays.equals(open.seam, seamBefore(open.length));
  }

  private boolean pinGrowth(Reader open, long length) throws IOException {
    return streams.pinGrowth(
        open.plan, open.length, withFileName(() -> open.fingerprinter.readOn(file.upTo(length))));
  }

  private FileSummary drain(Reader open, long length, List<Long> cuts) throws IOException {
    boolean complete;
    try (EventReader events = open.events) {
      complete = sink.drain(events, goesOn);
    }
    LoadCounts news = open.events.counts().withAdded(sink.flush());
    if (complete && !cuts.isEmpty()) {
      streams.recordLoaded(open.plan, new Cut(length, false), cuts);
    }
    open.events.resetCounts();
    open.length = length;
    open.seam = seamBefore(length);
    reader = open;
    return open.plan.summary(news);
  }

  /**
   * The offset after the last complete line. Only new bytes are searched, so that a long line is
   * not read again at each poll.
   */
  private long wholeLength(Reader open, long size) throws LoadException {
    long from = open.searched <= size ? Math.max(open.length, open.searched) : open.length;
    long end = wholeLength(open.syntax(), from);
    // It stops short of the last byte, and at an even offset, where a UTF-16 unit starts.
    open.searched = (size - 1) & ~1L;
    return end == from ? open.length : end;
  }

  private long wholeLength(Syntax syntax, long from) throws LoadException {
    try (InputStream in = file.open(from)) {
      return syntax.shape() == Syntax.Shape.JSON_VALUES
          ? file.status().size()
          : syntax.endOfWholeLines(in, from);
    } catch (IOException e) {
      throw LoadException.of(file.name(), e);
    }
  }

  private byte[] seamBefore(long length) throws LoadException {
    long from = Math.max(0, length - SEAM_BYTES);
    try (InputStream in = file.openStored(Math.min(from, file.status().size()))) {
      return in.readNBytes((int) (length - from));
    } catch (IOException e) {
      throw LoadException.of(file.name(), e);
    }
  }

  private <T> T withFileName(LoadException.FileWork<T> work) throws LoadException {
    return LoadException.withFileName(file.name(), work);
  }
}
