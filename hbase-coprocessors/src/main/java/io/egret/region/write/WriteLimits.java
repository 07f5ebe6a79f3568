package io.egret.region.write;

import io.egret.block.encoding.BlockLimits;
import java.time.Duration;

/** The limits that keep reads, writes and packing of a span bounded. */
public final class WriteLimits {
  /** A read holds a block of each run in memory. Writers wait rather than start one more. */
  public static final int MAX_RUNS = 32;

  /** A run takes this many small blocks; the next starts a run, which gives the packer work. */
  public static final int MAX_LOOSE_BLOCKS = 64;

  /** This many runs of like size are merged, so an event is rewritten once per fourfold growth. */
  static final int RUNS_PER_TIER = 4;

  /**
   * The most runs in one merge. Each may add nearly a block to the carry run, so this bounds a
   * step's memory.
   */
  static final int MAX_MERGED_RUNS = 8;

  /** From here on the smallest runs are merged whatever their tiers, so writers seldom wait. */
  static final int CROWDED_RUNS = MAX_RUNS - MAX_MERGED_RUNS;

  /** What one step takes from its sources. In a crowded span it holds the lock meanwhile. */
  static final long STEP_EVENTS = 8L * BlockLimits.MAX_EVENTS;

  static final long STEP_RAW_BYTES = 8L * BlockLimits.TARGET_RAW_BYTES;

  /** Bounds the mutation of a step that takes tiny blocks or only moves headers. */
  static final int STEP_BLOCKS = 1_024;

  /**
   * A span counts as quiet after this long without a write, plus a second per megabyte. That bounds
   * how often it is fully repacked.
   */
  static final Duration QUIET = Duration.ofMinutes(1);

  /** How long a writer waits for a span before it is told to try again. */
  static final Duration LOCK_WAIT = Duration.ofSeconds(10);

  /** How often a region that may have quiet spans looks for them. */
  static final Duration SWEEP_INTERVAL = Duration.ofSeconds(30);

  /**
   * How long a bulk-loaded payload is kept without being claimed, counted from the start of its
   * job.
   */
  public static final Duration UNCLAIMED_LEASE = Duration.ofDays(3);

  /**
   * How long the manifest of an empty span is kept. It must exceed any clock skew between servers.
   */
  static final Duration EMPTY_SPAN_KEPT = Duration.ofHours(1);

  /** How long one request to pack works. */
  static final Duration PACK_TURN = Duration.ofMillis(500);

  private WriteLimits() {}
}
