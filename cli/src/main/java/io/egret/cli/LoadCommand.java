package io.egret.cli;

import io.egret.cli.output.ControlCharacters;
import io.egret.cli.output.EventLines;
import io.egret.cli.terminal.LoadProgress;
import io.egret.cli.terminal.SignalHandler;
import io.egret.ingest.LoadOptions;
import io.egret.ingest.LoadPreview;
import io.egret.ingest.Loader;
import io.egret.ingest.bulk.BulkCounter;
import io.egret.ingest.bulk.BulkLoader;
import io.egret.ingest.kafka.TopicAddress;
import io.egret.ingest.kafka.TopicFollower;
import io.egret.ingest.report.FileSummary;
import io.egret.ingest.report.LoadSummary;
import io.egret.ingest.report.SummaryText;
import io.egret.store.Store;
import io.egret.store.catalog.SetName;
import io.egret.text.Utf8;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    description =
        "Load files into an EventSet, creating it if needed. Loading again adds only what is new.",
    sortOptions = false)
final class LoadCommand extends Subcommand {
  private static final int PREVIEWED_EVENTS = 10;

  @Parameters(index = "0", paramLabel = "SET")
  private String set = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Files, folders, globs, hdfs: paths, - for standard input, or kafka://BROKER/TOPIC.")
  private List<String> paths = new ArrayList<>();

  @Option(names = "--bulk", description = "Load through MapReduce and HFiles.")
  private boolean bulk;

  @Option(names = "--follow", description = "Keep reading as the files grow and rotate.")
  private boolean follow;

  @Option(names = "--preview", description = "Show the first events and store nothing.")
  private boolean preview;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "Properties of Kafka's client, as for TLS or SASL.")
  private @Nullable Path kafkaSettings;

  @Mixin private LoadFlags flags = new LoadFlags();

  @Override
  boolean run() throws IOException {
    LoadOptions options = checkedOptions();
    if (paths.stream().anyMatch(TopicAddress::isOne)) {
      return followTopic(options);
    }
    if (preview) {
      return preview(options);
    }
    LoadSummary summary;
    Configuration configuration = target().configuration(err());
    try (Store store = Store.connect(configuration)) {
      if (follow) {
        target().outliveStore();
        SignalHandler.interruptOnSignal();
        summary =
            new Loader(store, set, options, configuration)
                .follow(
                    paths,
                    this::reportErrors,
                    () ->
                        err()
                            .println(
                                "Ready: "
                                    + set
                                    + " is up to date. Waiting for more lines, until Ctrl-C"));
      } else {
        summary =
            bulk
                ? loadInBulk(new BulkLoader(store, set, options, configuration))
                : load(new Loader(store, set, options, configuration));
      }
    }
    reportProblems(summary);
    SummaryText.totals(set, summary).forEach(line -> out().println(ControlCharacters.escape(line)));
    return summary.failures().isEmpty();
  }

  private LoadOptions checkedOptions() {
    if (Stream.of(bulk, follow, preview).filter(chosen -> chosen).count() > 1) {
      throw wrongUsage("Give only one of --bulk, --follow and --preview");
    }
    try {
      set = new SetName(set).text();
      return flags.toOptions();
    } catch (IllegalArgumentException e) {
      throw wrongUsage(String.valueOf(e.getMessage()));
    }
  }

  private boolean followTopic(LoadOptions options) throws IOException {
    if (paths.size() > 1 || bulk || preview || options.replaces()) {
      throw wrongUsage("A topic is loaded by itself, without --bulk, --preview or --replace");
    }
    TopicAddress topic;
    try {
      topic = TopicAddress.parse(paths.get(0));
    } catch (IllegalArgumentException e) {
      throw wrongUsage(String.valueOf(e.getMessage()));
    }
    Properties settings = new Properties();
    if (kafkaSettings != null) {
      settings.load(new StringReader(Utf8.stripByteOrderMark(Files.readString(kafkaSettings))));
    }
    try (Store store = target().store(err())) {
      target().outliveStore();
      SignalHandler.interruptOnSignal();
      TopicFollower.Totals totals =
          new TopicFollower(
                  store,
                  set,
                  options,
                  topic,
                  settings,
                  warning -> err().println("warning: " + ControlCharacters.escape(warning)))
              .follow(
                  () ->
                      err()
                          .println(
                              "Following " + topic.topic() + " into " + set + ", until Ctrl-C"));
      out()
          .println(
              set
                  + ": "
                  + SummaryText.count(totals.added(), "event")
                  + " added, "
                  + totals.alreadyStored()
                  + " already stored, "
                  + totals.refused()
                  + " refused");
      return totals.refused() == 0;
    }
  }

  private LoadSummary load(Loader loader) throws IOException {
    try (LoadProgress progress = new LoadProgress(set, err())) {
      return loader.load(paths, progress);
    }
  }

  private LoadSummary loadInBulk(BulkLoader loader) throws IOException {
    BulkLoader.Result result;
    try (LoadProgress progress = new LoadProgress(set, err())) {
      result = loader.load(paths, progress, step -> {});
    }
    for (BulkCounter counter : BulkCounter.values()) {
      String name = counter.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      err().println(name + ": " + result.counters().findCounter(counter).getValue());
    }
    return result.summary();
  }

  private boolean preview(LoadOptions options) throws IOException {
    List<LoadPreview> files;
    if (options.datatype().isPresent()) {
      try (Store store = target().store(err())) {
        files =
            LoadPreview.preview(
                paths, options, store.datatypes(), target().fileSystems(), PREVIEWED_EVENTS);
      }
    } else {
      files = LoadPreview.preview(paths, options, null, target().fileSystems(), PREVIEWED_EVENTS);
    }
    for (LoadPreview file : files) {
      if (!file.events().isEmpty()) {
        out()
            .println(
                ControlCharacters.escape(
                    file.summary().file() + " (" + file.summary().kind() + ")"));
        file.events().forEach(event -> out().println(EventLines.preview(event, ZoneOffset.UTC)));
      }
    }
    LoadSummary summary = new LoadSummary(files.stream().map(LoadPreview::summary).toList());
    out().flush();
    reportProblems(summary);
    return summary.failures().isEmpty();
  }

  private void reportErrors(FileSummary file) {
    file.errors().forEach(error -> err().println("error: " + ControlCharacters.escape(error)));
  }

  private void reportProblems(LoadSummary summary) {
    SummaryText.problems(summary).forEach(line -> err().println(ControlCharacters.escape(line)));
  }
}
