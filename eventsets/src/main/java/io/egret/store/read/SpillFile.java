package io.egret.store.read;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.egret.block.EventBatches;
import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import io.egret.store.write.EventHeap;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A queue of lists of bytes, in a temporary file that only its owner can read and that goes when it
 * is closed.
 */
public final class SpillFile implements Cursor<List<byte[]>> {
  /** A merge holds one batch of each file. */
  private static final long BATCH_BYTES = 128 << 10;

  private final FileChannel file;
  private final Queue<int[]> pieceLengths = new ArrayDeque<>();

  private SpillFile(FileChannel file) {
    this.file = file;
  }

  public static SpillFile create() throws IOException {
    return new SpillFile(
        FileChannel.open(Files.createTempFile("egret-spill", null), READ, WRITE, DELETE_ON_CLOSE));
  }

  /** Reads all of a cursor before it gives the first event. */
  public static Cursor<Event> holdBack(Cursor<Event> events) throws IOException {
    return new EventScan(of(events), null);
  }

  static SpillFile of(Cursor<Event> events) throws IOException {
    SpillFile spill = create();
    try {
      spill.write(events);
      return spill;
    } catch (IOException | RuntimeException e) {
      spill.close();
      throw e;
    }
  }

  /** Nothing may be added once reading has begun. */
  public void add(List<byte[]> pieces) throws IOException {
    file.position(file.size());
    for (byte[] piece : pieces) {
      Channels.newOutputStream(file).write(piece);
    }
    pieceLengths.add(pieces.stream().mapToInt(piece -> piece.length).toArray());
    file.position(0);
  }

  @Override
  public synchronized @Nullable List<byte[]> next() throws IOException {
    int[] lengths = pieceLengths.poll();
    if (lengths == null) {
      return null;
    }
    List<byte[]> pieces = new ArrayList<>();
    for (int length : lengths) {
      pieces.add(Channels.newInputStream(file).readNBytes(length));
    }
    return pieces;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void write(Cursor<Event> events) throws IOException {
    for (List<Event> piece = EventHeap.take(events, BATCH_BYTES);
        !piece.isEmpty();
        piece = EventHeap.take(events, BATCH_BYTES)) {
      add(List.of(EventBatches.encode(piece)));
    }
  }
}
