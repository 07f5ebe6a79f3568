package io.egret.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.cli.folder.CrashReports;
import io.egret.cli.folder.DataFolder;
import io.egret.cli.folder.InstallPaths;
import io.egret.server.ServerOptions;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * Starts, finds and stops a data folder's embedded store from another process. The store is alive
 * exactly while its lock file is locked, since the operating system releases the lock however the
 * process ends.
 */
public record StoreProcess(DataFolder folder) {
  /** Replaying a large log after a crash takes minutes. */
  private static final Duration START_LIMIT = Duration.ofMinutes(10);

  private static final Duration STOP_LIMIT = Duration.ofMinutes(2);
  private static final long POLL_MILLIS = 100;

  // Job control gives the store a process group of its own, out of reach of the terminal's Ctrl-C.
  private static final String DETACH =
      "set -m; trap '' HUP; out=$1; shift; \"$@\" < /dev/null > \"$out\" 2>&1 & echo $!";

  private interface Check {
    boolean holds() throws IOException;
  }

  public boolean isAlive() throws IOException {
    if (!Files.exists(folder.storeLock())) {
      return false;
    }
    try (FileChannel file = DataFolder.openLock(folder.storeLock());
        FileLock probe = file.tryLock(0, Long.MAX_VALUE, true)) {
      return probe == null;
    }
  }

  /** The store, if it is ready. */
  public Optional<RunningStore> running() throws IOException {
    Optional<Long> pid = pid();
    return RunningStore.lastIn(folder).filter(store -> pid.equals(Optional.of(store.pid())));
  }

  /** Returns once the store is ready, having started it on loopback if it was not alive. */
  public RunningStore start(PrintWriter messages) throws IOException {
    return start(messages, ServerOptions.byDefault());
  }

  /** The options are those of the services. HBase itself always listens on loopback. */
  public RunningStore start(PrintWriter messages, ServerOptions options) throws IOException {
    Optional<RunningStore> ready = running();
    if (ready.isPresent()) {
      return ready.get();
    }
    folder.create();
    try (FileChannel control = DataFolder.openLock(folder.controlLock())) {
      control.lock();
      // One that is alive but not ready may be on its way up or on its way down.
      await(START_LIMIT, () -> running().isPresent() || !isAlive());
      if (running().isEmpty()) {
        CrashReports crashes = new CrashReports(folder);
        Optional<String> death = crashes.ofStore();
        if (death.isPresent()) {
          messages.println("warning: " + death.get());
          crashes.record(death.get(), folder.log());
          Files.delete(folder.pidFile());
        }
        messages.println("Starting the store in " + folder.root());
        Optional<ProcessHandle> process = launch(options);
        await(START_LIMIT, () -> running().isPresent() || !(isAlive() || isUp(process)));
      }
    }
    ready = running();
    if (ready.isEmpty()) {
      List<String> console = Files.readAllLines(folder.console());
      throw new IOException(
          "The store did not start%s; see %s"
              .formatted(
                  console.isEmpty() ? "" : ": " + console.get(console.size() - 1), folder.log()));
    }
    return ready.get();
  }

  /** Stops the store, and says whether it was alive. */
  public boolean stop() throws IOException {
    if (!Files.isDirectory(folder.root())) {
      return false;
    }
    try (FileChannel control = DataFolder.openLock(folder.controlLock())) {
      control.lock();
      Optional<ProcessHandle> process = pid().flatMap(ProcessHandle::of);
      process.ifPresent(ProcessHandle::destroy);
      if (!await(STOP_LIMIT, () -> !isAlive())) {
        // Nothing is lost: the next start replays the log.
        process.ifPresent(ProcessHandle::destroyForcibly);
        if (!await(STOP_LIMIT, () -> !isAlive())) {
          throw new IOException("The store does not stop; see " + folder.log());
        }
      }
      return process.isPresent();
    }
  }

  /** Describes how this store has died. Empty if it is still running, or was stopped normally. */
  public Optional<String> deathOf(RunningStore store) throws IOException {
    if (isUp(ProcessHandle.of(store.pid()))) {
      return Optional.empty();
    }
    // Another command may have noticed first, and started the next.
    CrashReports crashes = new CrashReports(folder);
    Predicate<String> isOfStore = death -> death.contains("(pid " + store.pid() + ")");
    Optional<String> unnoticed = crashes.ofStore().filter(isOfStore);
    return unnoticed.isPresent() ? unnoticed : crashes.latest().filter(isOfStore);
  }

  /** The same for its services, which it starts again by itself. */
  public Optional<String> deathOfServices(RunningStore store) {
    return Files.exists(folder.pidFile()) && !isUp(ProcessHandle.of(store.servicesPid()))
        ? Optional.of(new CrashReports(folder).ofServices(store.servicesPid(), OptionalInt.empty()))
        : Optional.empty();
  }

  private Optional<Long> pid() throws IOException {
    return Optional.of(isAlive() ? Files.readString(folder.storeLock()).strip() : "")
        .filter(text -> !text.isEmpty())
        .map(Long::valueOf);
  }

  // A process that nothing has reaped yet counts as alive, but has no command any more.
  private static boolean isUp(Optional<ProcessHandle> process) {
    return process.flatMap(handle -> handle.info().command()).isPresent();
  }

  private Optional<ProcessHandle> launch(ServerOptions options) throws IOException {
    List<String> command = new ArrayList<>(List.of("bash", "-c", DETACH, "egret-store"));
    command.add(folder.console().toString());
    command.addAll(InstallPaths.java("EGRET_STORE_OPTS", heapOptions()));
    command.addAll(new CrashReports(folder).jvmOptions());
    command.addAll(List.of("-cp", InstallPaths.classPathAfter(folder.configurationFolder())));
    command.addAll(List.of(StoreMain.class.getName(), folder.root().toString()));
    command.addAll(options.toArguments());
    Process shell = new ProcessBuilder(command).directory(folder.root().toFile()).start();
    return ProcessHandle.of(
        Long.parseLong(new String(shell.getInputStream().readAllBytes(), UTF_8).strip()));
  }

  /** Scans of cached columns gain a tenth from huge pages, which Linux may give only on request. */
  private static String[] heapOptions() throws IOException {
    Path mode = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");
    return Files.isReadable(mode) && Files.readString(mode).contains("[madvise]")
        ? new String[] {"-XX:+UseTransparentHugePages"}
        : new String[0];
  }

  private static boolean await(Duration limit, Check check) throws IOException {
    Instant end = Instant.now().plus(limit);
    while (!check.holds()) {
      if (Instant.now().isAfter(end)) {
        return false;
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while waiting for the store");
      }
    }
    return true;
  }
}
