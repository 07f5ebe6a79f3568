package io.egret.ingest;

import io.egret.event.Event;
import io.egret.event.EventLimits;
import io.egret.ingest.detect.Detection;
import io.egret.ingest.detect.Sample;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.source.Bursts;
import io.egret.ingest.source.Content;
import io.egret.ingest.source.Source;
import io.egret.ingest.stream.Reading;
import io.egret.store.Datatypes;
import io.egret.store.write.EventHeap;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Events in memory, made as a load makes them, and not stored.
 *
 * @param summary counts these events only, all as added
 */
public record Parsed(List<Event> events, FileSummary summary) {
  private static final String REQUEST_BODY = "request body";
  private static final String REQUEST_SOURCE = "http";

  /**
   * The first events of each file, for {@code --preview}. They have no origin.
   *
   * @param datatypes the store's; without them, {@code --datatype} finds only a built-in one
   * @throws LoadException if no path exists
   */
  public static List<Parsed> preview(
      List<String> paths,
      LoadOptions options,
      @Nullable Datatypes datatypes,
      Configuration configuration,
      int eventsPerFile)
      throws IOException {
    Inputs inputs = Inputs.find(paths, configuration).requireSome();
    Settings settings = Settings.of(options, datatypes);
    List<Parsed> previews = new ArrayList<>();
    inputs.failures().forEach(failure -> previews.add(new Parsed(List.of(), failure)));
    for (Source source : inputs.sources()) {
      try {
        previews.add(preview(source, settings, eventsPerFile));
      } catch (IOException e) {
        previews.add(
            new Parsed(
                List.of(), FileSummary.failed(source.name(), LoadException.of(source.name(), e))));
      }
    }
    return previews;
  }

  /**
   * All the events of an uncompressed request body, in any syntax that a file may have. The same
   * arguments give the same events, and each is within the limits.
   *
   * @param stream their stream, which is not zero; {@code _seq} is the offset in the body
   * @param fallbackTime stands for a file's modification time
   * @param maxHeapBytes reading stops once the events take this much memory
   * @throws LoadException if the body is refused, in which case none of it is to be stored
   */
  public static Parsed requestBody(
      byte[] body,
      LoadOptions options,
      @Nullable Datatypes datatypes,
      long stream,
      long fallbackTime,
      long maxHeapBytes)
      throws IOException {
    Settings settings = Settings.of(options, datatypes);
    Content content = Content.of(body);
    try {
      Sample sample = Sample.of(content, false);
      Optional<Detection> detection = settings.detect(sample, REQUEST_SOURCE);
      if (detection.isEmpty()) {
        return new Parsed(List.of(), FileSummary.empty(REQUEST_BODY));
      }
      Reading reading =
          settings.reading(
              detection.get(), SampledFile.passOver(content), REQUEST_SOURCE, fallbackTime);
      Recipe recipe =
          Recipe.of(stream, reading, settings.host(), options, options.setOptions().keyFields());
      RecordScanner scanner = new RecordScanner(reading.syntax(), 0);
      scanner.feed(content.open(0), true);
      return read(
          REQUEST_BODY,
          recipe,
          scanner,
          Integer.MAX_VALUE,
          maxHeapBytes,
          detection.get().warnings());
    } catch (IOException e) {
      throw LoadException.of(REQUEST_BODY, e);
    }
  }

  private static Parsed preview(Source source, Settings settings, int limit) throws IOException {
    Optional<SampledFile> sampled;
    if (source.isPipe()) {
      try (Bursts bursts = new Bursts(source)) {
        sampled = PipeLoad.sample(source, bursts, settings);
      }
    } else {
      sampled = SampledFile.of(source, settings, false);
    }
    if (sampled.isEmpty()) {
      return new Parsed(List.of(), FileSummary.empty(source.name()));
    }
    SampledFile file = sampled.get();
    Reading reading = file.reading();
    Recipe recipe =
        Recipe.of(
            0,
            reading,
            file.host(),
            settings.options(),
            settings.options().setOptions().keyFields());
    List<String> warnings = file.warnings(reading.syntax());
    if (source.isPipe()) {
      return read(
          source.name(),
          recipe,
          file.sample().scanner(reading.syntax()),
          limit,
          Long.MAX_VALUE,
          warnings);
    }
    try (InputStream in = source.open(0)) {
      RecordScanner scanner = new RecordScanner(reading.syntax(), 0);
      scanner.feed(in, true);
      return read(source.name(), recipe, scanner, limit, Long.MAX_VALUE, warnings);
    }
  }

  private static Parsed read(
      String name,
      Recipe recipe,
      RecordScanner scanner,
      int limit,
      long maxHeapBytes,
      List<String> warnings)
      throws IOException {
    EventMaker maker = new EventMaker(recipe, scanner);
    List<Event> events = new ArrayList<>();
    long heapBytes = 0;
    while (events.size() < limit && heapBytes < maxHeapBytes && maker.next()) {
      Event event = maker.make(recipe.stream(), maker.record().start());
      try {
        EventLimits.check(event);
      } catch (IllegalArgumentException e) {
        throw maker.refusal(name, e);
      }
      events.add(event);
      heapBytes += EventHeap.bytesOf(event);
    }
    return new Parsed(
        events, FileSummary.of(name, recipe.reading().datatype(), maker.counts(), warnings));
  }
}
