package io.egret.store;

import java.io.Closeable;
import java.util.concurrent.CountDownLatch;
import java.time.Duration;
import org.slf4j.LoggerFactory;
import java.util.concurrent.TimeUnit;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Threads for the parts of one read or write. They end when idle, so nothing must stop them. */
public final class Workers {
  /** Work on one item. */
  public interface Task<T> {
    void run(T item) throws IOException;
  }

  /** Work on no item. */
  public interface Chore {
    void run() throws IOException;
  }

  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "egret-worker");
            thread.setDaemon(true);
            return thread;
          });

  private Workers() {}

  public static <T> Future<T> start(Callable<T> work) {
    return POOL.submit(work);
  }

  /** Runs a task now and then, until the result is closed. A run that fails does not end it. */
  public static Closeable repeat(Duration pause, Chore task) {
    CountDownLatch closed = new CountDownLatch(1);
    
    Future<Boolean> unused =
        start(
            () -> {
              while (!closed.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                  task.run();
                } catch (IOException | RuntimeException e) {
                  LoggerFactory.getLogger(Workers.class).warn("A task failed, and will run again", e);
                }
              }
              return true;
            });
    return closed::countDown;
  }

  public static void pause(Duration duration) throws InterruptedIOException {
    try {
      Thread.sleep(duration.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting");
    }
  }

  /** The work's result, or its exception as it was thrown. */
  public static <T> T await(Future<T> work) throws IOException {
    try {
      return work.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for HBase");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error failure) {
        throw failure;
      }
      throw new IOException(e.getCause());
    }
  }

  /** Runs a task for every item, on the caller's thread and others. A failure stops them all. */
  public static <T> void forEach(Collection<T> items, int maxThreads, Task<T> task)
      throws IOException {
    Queue<T> queue = new ConcurrentLinkedQueue<>(items);
    List<Future<Boolean>> others = new ArrayList<>();
    try {
      while (others.size() + 1 < Math.min(maxThreads, items.size())) {
        others.add(start(() -> drain(queue, task)));
      }
      drain(queue, task);
      for (Future<Boolean> other : others) {
        await(other);
      }
    } finally {
      others.forEach(other -> other.cancel(true));
    }
  }

  private static <T> boolean drain(Queue<T> queue, Task<T> task) throws IOException {
    try {
      for (T item = queue.poll(); item != null; item = queue.poll()) {
        task.run(item);
      }
      return true;
    } finally {
      queue.clear();
    }
  }
}
