package io.egret.ingest;

/** Is told now and then how far a load has come. */
public interface Progress {
  Progress NONE = (done, total) -> {};

  /** Counts bytes as they are stored, so compressed. The total is 0 where a pipe hides it. */
  void report(long done, long total);
}
