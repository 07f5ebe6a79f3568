package io.egret.ingest;

import io.egret.block.batch.EventBatch;
import io.egret.ingest.parse.RawRecord;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.TableState;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.source.Source;
import io.egret.ingest.stream.PrefixHash;
import io.egret.ingest.stream.StreamIds;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads the events that a {@link LoadPlan} has to write from one byte range of its file. An event
 * belongs to the range in which it starts, so adjacent ranges give the same events as one pass,
 * wherever they are cut. Records over a limit are left out and counted.
 */
public final class EventReader implements Closeable {
  /** How far before its range a reader that {@linkplain #guess guesses} begins. */
  private static final int WARM_UP_BYTES = 16 << 10;

  private final LoadPlan plan;
  private final Content file;
  private final long start;
  private final RecordScanner scanner;
  private final RecordConverter converter;
  private InputStream in = InputStream.nullInputStream();
  private long end;
  private long fed;

  private long replacements;
  private boolean leftUnfinished;

  /** Whether the scanner has a record that is yet to be read. */
  private boolean isAtRecord;

  /** A record's offsets, and the parser state that it inherits from the records before it. */
  record Position(long start, long after, long lastOwnTime, @Nullable TableState table) {}

  private EventReader(LoadPlan plan, Content file, long first, long start, long end)
      throws IOException {
    if (!plan.parts().opening().isPrefixOf(PrefixHash.bytesOf(file))) {
      throw new IOException("it was replaced during the load; load it again");
    }
    StreamSpec spec = plan.parts().spec();
    this.plan = plan;
    this.file = file;
    this.start = start;
    this.end = end;
    this.fed = first;
    this.scanner = new RecordScanner(spec.reading().syntax(), fed);
    this.converter = new RecordConverter(spec, scanner);
  }

  /** Opens the range from {@code start} up to but not including {@code end}. */
  public static EventReader open(LoadPlan plan, long start, long end, Configuration configuration)
      throws LoadException {
    return open(
        plan,
        LoadException.withFileName(plan.file(), () -> Source.at(plan.uri(), configuration)),
        start,
        end);
  }

  static EventReader open(LoadPlan plan, Content file, long start, long end) throws LoadException {
    EventReader reader =
        LoadException.withFileName(
            plan.file(),
            () -> new EventReader(plan, file, resumePointOf(plan, file, start), start, end));
    reader.feed(plan.end(), true);
    return reader;
  }

  /**
   * Opens a range speculatively, after reading only the last few records before it. Its events are
   * correct only if its first {@link #position} equals the position at which the previous range
   * ends.
   */
  static EventReader guess(
      LoadPlan plan, Content file, long start, long end, @Nullable TableState table)
      throws IOException {
    EventReader reader =
        new EventReader(
            plan, file, Math.max(1, start - Math.min(WARM_UP_BYTES, end - start)), start, end);
    try {
      reader.feed(plan.end(), true);
      reader.scanner.startInMidFile(table);
      return reader;
    } catch (IOException e) {
      reader.close();
      throw e;
    }
  }

  private static long resumePointOf(LoadPlan plan, Content file, long start) throws IOException {
    return plan.isSplittable()
        ? ResumePoints.atOrBefore(Math.min(start, plan.end()), plan.parts().spec(), file)
        : 0;
  }

  /** Opens a file that is still being written, so that {@link #growTo} can go on with it. */
  static EventReader openGrowing(LoadPlan plan, Content file) throws LoadException {
    EventReader reader =
        LoadException.withFileName(plan.file(), () -> new EventReader(plan, file, 0, 0, 0));
    reader.growTo(plan.end());
    return reader;
  }

  void growTo(long length) throws LoadException {
    end = length;
    feed(length, false);
  }

  /** Makes the range longer. */
  void extendTo(long newEnd) {
    end = newEnd;
  }

  /**
   * Adds events until the batch has this many bytes, and says whether the range may have more.
   * After a failure the batch has the events before it.
   */
  public boolean read(EventBatch batch, long heapBytes) throws LoadException {
    try {
      while (toNextRecord() && converter.record().start() < end) {
        if (batch.heapBytes() >= heapBytes) {
          return true;
        }
        isAtRecord = false;
        take(converter.record(), batch);
      }
      return false;
    } catch (IOException e) {
      throw LoadException.of(plan.file(), e);
    }
  }

  /** The position of the next record, in this range or past it. Null at the file's end. */
  @Nullable Position position() throws LoadException {
    return LoadException.withFileName(plan.file(), this::toNextRecord)
        ? new Position(
            converter.record().start(),
            converter.record().after(),
            converter.lastOwnTime(),
            scanner.tableState())
        : null;
  }

  /** The counts of the records read so far in the range. Each returned event counts as added. */
  public LoadCounts counts() {
    return converter.counts();
  }

  /** How far the file has been read. */
  public long offset() {
    return scanner.offset();
  }

  void resetCounts() {
    converter.resetCounts();
  }

  long replacements() {
    return replacements;
  }

  boolean leftUnfinished() {
    return leftUnfinished;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean toNextRecord() throws IOException {
    while (!isAtRecord && converter.next()) {
      isAtRecord = converter.record().start() >= start;
    }
    if (!isAtRecord) {
      requireAllRead();
    }
    return isAtRecord;
  }

  private void take(RawRecord record, EventBatch batch) throws IOException {
    boolean mustReplace = plan.mustRepair(record);
    if (plan.isDeleted(record) || (!mustReplace && plan.isLoaded(record))) {
      converter.skip();
      return;
    }
    if (record.isUnfinished()) {
      requireAllRead();
      leftUnfinished = true;
    }
    long stream = record.isUnfinished() ? StreamIds.unfinished(plan.stream()) : plan.stream();
    if (converter.addTo(batch, stream, record.start()) && mustReplace) {
      batch.setReplaces(batch.size() - 1);
      replacements++;
    }
  }

  private void requireAllRead() throws IOException {
    // Half a UTF-16 unit stays unread until its other half comes.
    if (scanner.offset() < fed - 1) {
      throw new IOException("it was truncated during the load; load it again");
    }
  }

  private void feed(long length, boolean isLast) throws LoadException {
    try {
      in.close();
      in = file.upTo(length).open(fed);
    } catch (IOException e) {
      throw LoadException.of(plan.file(), e);
    }
    fed = length;
    scanner.feed(in, isLast);
  }
}
