package io.egret.ingest.source;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads a pipe in bursts, and reports an end of stream wherever the input pauses. The next read
 * then waits for the next burst. A separate thread reads the pipe, since such a read has no
 * timeout.
 */
public final class Bursts extends InputStream {
  private static final int CHUNK_BYTES = 64 << 10;
  private static final int CHUNKS_AHEAD = 16;
  private static final long PAUSE_MILLIS = 200;

  /** A steady trickle never pauses, so it is cut this often. */
  private static final long LONGEST_BURST_MILLIS = 1_000;

  private static final byte[] END = {};

  private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(CHUNKS_AHEAD);
  private final Thread pump;
  private volatile @Nullable IOException failure;
  private ByteBuffer current = ByteBuffer.allocate(0);
  private boolean inBurst;
  private long burstStart;
  private boolean ended;

  public Bursts(Source pipe) {
    pump = new Thread(() -> pump(pipe), "egret-pipe");
    pump.setDaemon(true);
    pump.start();
  }

  /** Whether the last end of stream was the real end of the pipe, and not a pause. */
  public boolean hasEnded() {
    return ended;
  }

  /** Waits for the next burst, and says whether it or the pipe's end came in time. */
  public boolean awaitMore(long millis) throws IOException {
    return current.hasRemaining() || take(millis) || ended;
  }

  @Override
  public int read() throws IOException {
    return fill() ? current.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  @Override
  public void close() {
    pump.interrupt();
  }

  private boolean fill() throws IOException {
    if (current.hasRemaining()) {
      return true;
    }
    boolean overdue = NANOSECONDS.toMillis(System.nanoTime() - burstStart) > LONGEST_BURST_MILLIS;
    long timeoutMillis = overdue ? 0 : PAUSE_MILLIS;
    inBurst = take(inBurst ? timeoutMillis : Long.MAX_VALUE);
    return inBurst;
  }

  private boolean take(long millis) throws IOException {
    byte[] chunk;
    try {
      chunk = ended ? END : chunks.poll(millis, MILLISECONDS);
    } catch (InterruptedException e) {
      // The flag stays cleared, so that what has been read can still be flushed.
      throw new InterruptedIOException("the load was interrupted");
    }
    if (chunk == null) {
      return false;
    }
    ended = chunk.length == 0;
    IOException thrown = failure;
    if (ended && thrown != null) {
      throw thrown;
    }
    burstStart = inBurst ? burstStart : System.nanoTime();
    inBurst = true;
    current = ByteBuffer.wrap(chunk);
    return !ended;
  }

  private void pump(Source pipe) {
    byte[] buffer = new byte[CHUNK_BYTES];
    try {
      try (InputStream in = pipe.open(0)) {
        for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
          chunks.put(Arrays.copyOf(buffer, count));
        }
      } catch (IOException | RuntimeException e) {
        failure = e instanceof IOException checked ? checked : new IOException(e);
      }
      chunks.put(END);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
