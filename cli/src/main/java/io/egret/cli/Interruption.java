package io.egret.cli;

import java.time.Duration;

/** Lets a command that runs until it is stopped finish its work on Ctrl-C or SIGTERM. */
final class Interruption {
  private static final Duration GRACE = Duration.ofSeconds(30);

  private static volatile boolean signalled;

  private Interruption() {}

  /** From now on a signal interrupts this thread, which has a while to reach {@link #exit}. */
  static void interruptOnSignal() {
    Thread worker = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker), "egret-signal"));
    signalled = true;
  }

  static void exit(int status) {
    if (signalled) {
      // System.exit would wait for the hook, which waits for this thread.
      Runtime.getRuntime().halt(status);
    }
    System.exit(status);
  }

  private static void stop(Thread worker) {
    worker.interrupt();
    try {
      worker.join(GRACE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
