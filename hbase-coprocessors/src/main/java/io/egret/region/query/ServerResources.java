package io.egret.region.query;

import io.egret.engine.MemoryPool;
import io.egret.region.read.DecodedCache;
import io.egret.region.write.PackerThreads;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The memory, the threads and the cache that all regions of a server share. */
public final class ServerResources {

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** HBase's block cache and memstores may take four fifths of the heap, but rarely both do. */
  private final MemoryPool memory =
      new MemoryPool(
          "the limit for all queries in a region server", Runtime.getRuntime().maxMemory() / 5);

  private final DecodedCache cache = new DecodedCache();

  /** The threads that work on scans: HBase's handlers, and helpers. */
  private final AtomicInteger busy = new AtomicInteger();

  /** Idle threads exit by themselves, so the pool needs no shutdown. */
  private final Executor helpers =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "egret-scan");
            thread.setDaemon(true);
            return thread;
          });

  private final PackerThreads packerThreads = new PackerThreads();

  private ServerResources() {}

  /**
   * Finds or makes the resources in the coprocessor's shared data. HBase keys that map by class
   * name, so two versions of the jar share it during an upgrade, and each needs its own entry. Only
   * regions hold the resources strongly, so that the old version can be unloaded.
   */
  public static ServerResources in(ConcurrentMap<String, Object> shared) {
    String key = "resources@" + System.identityHashCode(ServerResources.class);
    synchronized (shared) {
      if (shared.get(key) instanceof WeakReference<?> entry
          && entry.get() instanceof ServerResources known) {
        return known;
      }
      ServerResources created = new ServerResources();
      shared.put(key, new WeakReference<>(created));
      return created;
    }
  }

  public PackerThreads packerThreads() {
    return packerThreads;
  }

  /** The memory of one scan, which the caller closes. */
  MemoryPool newScanMemory() {
    return memory.child("the limit for one scan in a region server", memory.limit() / 2);
  }

  public DecodedCache cache() {
    return cache;
  }

  /** Runs work on the caller's thread, which counts as busy meanwhile. */
  void run(Runnable work) {
    busy.incrementAndGet();
    try {
      work.run();
    } finally {
      busy.decrementAndGet();
    }
  }

  boolean hasIdleCore() {
    return busy.get() < CORES;
  }

  /** Starts work on another thread, which counts as busy at once. */
  CompletableFuture<Void> start(Runnable work) {
    busy.incrementAndGet();
    return CompletableFuture.runAsync(
        () -> {
          try {
            work.run();
          } finally {
            busy.decrementAndGet();
          }
        },
        helpers);
  }
}
