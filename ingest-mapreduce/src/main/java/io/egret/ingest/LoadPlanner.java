package io.egret.ingest;

import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadCounts;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Source;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * Plans a load for a caller that writes the events itself, as the bulk load does. Call {@link
 * #plan}, read each plan with {@link EventReader}s, make the events durable, and then call {@link
 * #recordLoaded}.
 */
public final class LoadPlanner {
  private final LazySet set;
  private final LoadSettings settings;
  private final StreamTracker streams;

  /**
   * The outcome of planning.
   *
   * @param plans at most one for a stream; some may be {@linkplain LoadPlan#isEmpty empty}
   * @param others the files that failed, have no records, or are a shorter copy of a planned one
   */
  public record Plans(List<LoadPlan> plans, List<FileSummary> others) {}

  /**
   * Prepares a load into a set, which is created when the first file is accepted.
   *
   * @throws LoadException if the set exists with another key
   */
  public LoadPlanner(Store store, String set, LoadOptions options) throws IOException {
    this.set = new LazySet(store, set, options);
    this.settings = LoadSettings.of(options, store.datatypes()).into(this.set);
    this.streams = new StreamTracker(this.set);
  }

  /**
   * Detects each file's syntax, checks and pins its stream, and applies {@code --replace}.
   *
   * @throws LoadException if no path exists
   */
  public Plans plan(List<String> paths, Configuration configuration) throws IOException {
    Inputs inputs = Inputs.find(paths, configuration).requireSome();
    settings.sources().learn(inputs.sources());
    List<FileSummary> others = new ArrayList<>(inputs.failures());
    Map<Long, LoadPlan> byStream = new LinkedHashMap<>();
    for (Source source : inputs.sources()) {
      try {
        planFile(source)
            .ifPresentOrElse(
                plan -> keepLonger(plan, byStream, others),
                () -> others.add(FileSummary.empty(source.name())));
      } catch (LoadException e) {
        others.add(FileSummary.failed(source.name(), e));
      }
    }
    return new Plans(List.copyOf(byStream.values()), others);
  }

  /** The set, which is created now if it has not been. */
  public StoredSet set() throws IOException {
    return set.open();
  }

  /** Notes that all the events of a plan are durable. */
  public void recordLoaded(LoadPlan plan) throws IOException {
    streams.recordLoaded(plan, true);
  }

  /**
   * Declares the fields that a plan's readers found to be text, although they look like numbers.
   */
  public void declare(LoadCounts counts) throws IOException {
    set.declareText(counts.findings().textFields());
  }

  private Optional<LoadPlan> planFile(Source source) throws IOException {
    if (source.isPipe()) {
      throw new LoadException(
          source.name(), "a pipe can be read only once; load it without --bulk");
    }
    Optional<SampledFile> file = SampledFile.of(source, settings, false);
    return file.isEmpty() ? Optional.empty() : Optional.of(streams.plan(file.get()));
  }

  private static void keepLonger(
      LoadPlan plan, Map<Long, LoadPlan> byStream, List<FileSummary> others) {
    LoadPlan existing = byStream.putIfAbsent(plan.stream(), plan);
    if (existing != null) {
      boolean isLonger = plan.end() > existing.end();
      byStream.put(plan.stream(), isLonger ? plan : existing);
      others.add((isLonger ? existing : plan).summary(LoadCounts.NONE));
    }
  }
}
