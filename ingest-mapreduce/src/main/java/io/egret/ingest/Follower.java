package io.egret.ingest;

import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.report.LoadSummary;
import io.egret.ingest.source.Source;
import io.egret.ingest.source.Sources;
import io.egret.time.Micros;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * Implements {@code --follow}: each {@link #poll} loads what is new in the files at some paths.
 *
 * <p>A file that is renamed or deleted stays open until it has been quiet for a while. Lines that
 * were written just before a file was copied and truncated, or rotated while no loader was running,
 * are read from the rotated files in the same folder.
 */
final class Follower implements Closeable {
  /** How many polls without new data a renamed or deleted file stays open for. */
  static final int QUIET_POLLS = 20;

  private final List<String> paths;
  private final Configuration configuration;
  private final FollowedFile.Load load;
  private final Consumer<FileSummary> listener;
  private final Map<URI, FollowedFile> named = new HashMap<>();
  private final List<Retiring> retiring = new ArrayList<>();

  /** For each followed file, the status that its rotated files had when they were last checked. */
  private final Map<URI, Map<URI, Source.Status>> rotations = new HashMap<>();

  private final Map<String, FileSummary> totals = new LinkedHashMap<>();

  private final long started = Micros.now();

  private record Retiring(String name, FollowedFile file, int quietPolls) {}

  private record Rotated(Source source, Source.Status status) {}

  private interface Step {
    Optional<FileSummary> run() throws IOException;
  }

  Follower(
      Destination set,
      LoadSettings settings,
      List<String> paths,
      Configuration configuration,
      Consumer<FileSummary> listener,
      BooleanSupplier goesOn) {
    this.paths = paths;
    this.configuration = configuration;
    this.load =
        new FollowedFile.Load(
            settings.into(set), new StreamTracker(set), new Sink(set, settings.options()), goesOn);
    this.listener = listener;
  }

  void poll() throws IOException {
    List<Source> sources = Inputs.find(paths, configuration).sources();
    load.settings().sources().learn(sources);
    retireAllBut(sources.stream().map(Source::uri).collect(Collectors.toSet()));
    pollRetiring();
    for (Source source : sources) {
      if (load.goesOn().getAsBoolean() && !source.isPipe()) {
        attempt(source.name(), () -> pollNamed(source));
      }
    }
  }

  LoadSummary summary() {
    return new LoadSummary(List.copyOf(totals.values()));
  }

  @Override
  public void close() throws IOException {
    List<Closeable> open = new ArrayList<>(named.values());
    retiring.forEach(old -> open.add(old.file()));
    open.add(load.sink());
    IOUtils.close(open.toArray(Closeable[]::new));
  }

  private Optional<FileSummary> pollNamed(Source source) throws IOException {
    FollowedFile file = named.get(source.uri());
    if (file == null) {
      file = new FollowedFile(source, load, rotations.containsKey(source.uri()));
      named.put(source.uri(), file);
    }
    if (file.mayHaveRotated()) {
      catchUpOnRotations(source);
    }
    return file.poll();
  }

  /**
   * Loads a file's rotated copies, oldest first. It starts at the first that the ledger knows or
   * that has changed since following began.
   */
  private void catchUpOnRotations(Source source) throws IOException {
    Map<URI, Source.Status> before = rotations.get(source.uri());
    Map<URI, Source.Status> now = new HashMap<>();
    rotations.put(source.uri(), now);
    boolean isWanted = false;
    for (Rotated rotated : LoadException.withFileName(source.name(), () -> oldestFirst(source))) {
      now.put(rotated.source().uri(), rotated.status());
      if (before == null || !before.containsValue(rotated.status())) {
        try (FollowedFile file = new FollowedFile(rotated.source(), load, true)) {
          isWanted = isWanted || rotated.status().modified() > started || file.isKnown();
          if (isWanted) {
            file.finish().ifPresent(this::report);
          }
        } catch (LoadException e) {
          // It may be in the middle of being compressed.
          report(FileSummary.skipped(rotated.source().name(), e));
        }
      }
    }
  }

  private static List<Rotated> oldestFirst(Source source) throws IOException {
    List<Rotated> rotated = new ArrayList<>();
    for (Source other : Sources.rotationsOf(source)) {
      rotated.add(new Rotated(other, other.status()));
    }
    rotated.sort(Comparator.comparingLong(file -> file.status().modified()));
    return rotated;
  }

  private void retireAllBut(Set<URI> listed) {
    for (URI uri : List.copyOf(named.keySet())) {
      FollowedFile file = Objects.requireNonNull(named.get(uri));
      if (!listed.contains(uri) || !file.hasItsName()) {
        named.remove(uri);
        retiring.add(new Retiring(file.name(), file, 0));
      }
    }
  }

  private void pollRetiring() throws IOException {
    for (Retiring old : List.copyOf(retiring)) {
      retiring.remove(old);
      boolean hadNews = attempt(old.name(), old.file()::poll);
      if (hadNews || old.quietPolls() < QUIET_POLLS) {
        retiring.add(new Retiring(old.name(), old.file(), hadNews ? 0 : old.quietPolls() + 1));
      } else {
        try (FollowedFile file = old.file()) {
          attempt(old.name(), file::finish);
        }
      }
    }
  }

  private boolean attempt(String name, Step step) throws IOException {
    try {
      Optional<FileSummary> news = step.run();
      news.ifPresent(this::report);
      return news.isPresent();
    } catch (LoadException e) {
      // The events before the error are already with the writer. Flush them, or a later summary
      // would count them.
      LoadCounts counts = LoadCounts.ofAdded(load.sink().flush());
      report(FileSummary.failed(name, e).withCounts(counts));
      return false;
    }
  }

  /**
   * Adds a summary to the totals and tells the listener. A repeated failure is reported only once.
   */
  private void report(FileSummary news) {
    FileSummary before = totals.get(news.file());
    totals.put(
        news.file(), before == null ? news : news.withCounts(before.counts().plus(news.counts())));
    if (news.failure() == null || before == null || !news.failure().equals(before.failure())) {
      listener.accept(news);
    }
  }
}
