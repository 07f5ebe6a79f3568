package io.egret.ingest;

import io.egret.block.batch.EventBatch;
import io.egret.ingest.detect.Sample;
import io.egret.ingest.parse.RawRecord;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.report.Progress;
import io.egret.ingest.source.Bursts;
import io.egret.ingest.source.PipeSpool;
import io.egret.ingest.source.Source;
import io.egret.ingest.stream.ReadSettings;
import io.egret.ingest.stream.StreamIds;
import io.egret.time.Micros;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Loads a pipe, and flushes whenever the input pauses. A pipe has no entry in the ledger, so it is
 * never refused as edited.
 */
final class PipeLoad {
  /** How long to wait, after a banner or a header, for records that show the input's format. */
  private static final long SAMPLE_WAIT_MILLIS = 1_500;

  private static final int MAX_WAITS = 4;
  private static final long BYTES_PER_REPORT = 1 << 20;

  /** A pipe that never pauses is flushed this often. */
  private static final long BYTES_PER_FLUSH = 256 << 20;

  private final Destination set;
  private final LoadSettings settings;
  private final Sink sink;
  private final Progress progress;
  private final EventBatch batch = new EventBatch();
  private long flushedOffset;
  private long added;
  private long reportedOffset;

  PipeLoad(Destination set, LoadSettings settings, Sink sink, Progress progress) {
    this.set = set;
    this.settings = settings;
    this.sink = sink;
    this.progress = progress;
  }

  /** Reads enough of a pipe to detect its syntax. The result is empty if it has no record. */
  static Optional<SampledFile> sample(
      Source pipe, Bursts bursts, PipeSpool spool, LoadSettings settings) throws IOException {
    Sample sample = Sample.ofPipe(bursts, spool);
    int waits = 0;
    while (true) {
      sample.fill();
      Optional<SampledFile> file = SampledFile.of(pipe, settings, sample);
      if (sample.isWhole()
          || (file.isPresent() && (sample.isFull() || file.get().detection().hasTimes()))) {
        return file;
      }
      if (file.isPresent() && (++waits > MAX_WAITS || !bursts.awaitMore(SAMPLE_WAIT_MILLIS))) {
        return file;
      }
    }
  }

  FileSummary run(Source pipe) throws IOException {
    try (Bursts bursts = new Bursts(pipe);
        PipeSpool spool = new PipeSpool()) {
      Optional<SampledFile> file =
          LoadException.withFileName(pipe.name(), () -> sample(pipe, bursts, spool, settings));
      return file.isEmpty() ? FileSummary.empty(pipe.name()) : load(file.get(), bursts);
    }
  }

  private FileSummary load(SampledFile file, Bursts bursts) throws IOException {
    ReadSettings reading = file.reading();
    StreamSpec spec =
        StreamSpec.of(
            streamOf(file), reading, file.host(), settings.options(), set.options().keyFields());
    if (settings.options().replaces()) {
      set.removeStream(spec.stream());
      set.forgetDeletions(spec.stream());
    }
    List<String> warnings = file.warnings(reading.syntax());
    return file.sample()
        .scan(reading.syntax(), scanner -> read(file, bursts, spec, scanner, warnings));
  }

  private FileSummary read(
      SampledFile file,
      Bursts bursts,
      StreamSpec spec,
      RecordScanner scanner,
      List<String> warnings)
      throws IOException {
    String name = file.source().name();
    RecordConverter converter =
        new RecordConverter(
            spec,
            scanner,
            spec.reading().syntax().time() == null ? Micros::now : spec.reading()::fallbackTime,
            spec.keyFields());
    LoadException failure = null;
    try {
      drain(name, spec, converter, file.sample().isFull());
      while (!bursts.hasEnded()) {
        scanner.feed(bursts, false);
        drain(name, spec, converter, false);
      }
      scanner.feed(InputStream.nullInputStream(), true);
      drain(name, spec, converter, false);
    } catch (LoadException e) {
      failure = e;
      sink.write(batch);
      added += sink.flush();
    }
    FileSummary summary =
        FileSummary.of(name, spec.reading(), converter.counts().withAdded(added), warnings);
    return failure == null ? summary : summary.withFailure(failure);
  }

  private void drain(String name, StreamSpec spec, RecordConverter converter, boolean moreIsReady)
      throws IOException {
    while (LoadException.withFileName(name, converter::next)) {
      RawRecord record = converter.record();
      long seq = StreamIds.pipeSeq(record.start(), record.firstLine());
      if (converter.addTo(batch, spec.stream(), seq) && record.hasSeveralLines()) {
        // An earlier run over this input may have stopped inside this event, and nothing records
        // where. So every event of several lines replaces the stored one.
        batch.setReplaces(batch.size() - 1);
      }
      if (record.after() - flushedOffset >= BYTES_PER_FLUSH) {
        flush(converter);
      } else if (batch.heapBytes() >= Sink.BATCH_BYTES) {
        sink.write(batch);
      }
      if (record.after() - reportedOffset >= BYTES_PER_REPORT) {
        reportedOffset = record.after();
        progress.report(reportedOffset, 0);
      }
    }
    if (!moreIsReady) {
      flush(converter);
    }
  }

  private void flush(RecordConverter converter) throws IOException {
    sink.write(batch);
    set.declareText(converter.counts().findings().textFields());
    added += sink.flush();
    flushedOffset = converter.record().after();
  }

  private long streamOf(SampledFile file) {
    String salt =
        settings.options().has(LoadOptions.AS_NEW)
            ? " " + ThreadLocalRandom.current().nextLong()
            : "";
    return StreamIds.below(
        StreamIds.ofPath(file.host(), "-" + salt), file.detection().firstEvent());
  }
}
