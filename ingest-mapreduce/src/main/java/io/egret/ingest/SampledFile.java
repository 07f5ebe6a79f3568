package io.egret.ingest;

import io.egret.event.Reserved;
import io.egret.ingest.detect.Detection;
import io.egret.ingest.detect.ParquetDetector;
import io.egret.ingest.detect.Sample;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.report.LoadException;
import io.egret.ingest.source.Content;
import io.egret.ingest.source.Source;
import io.egret.ingest.stream.ReadSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A file with a sample of its first records, and the syntax detected from them. Nothing here
 * touches the store.
 */
record SampledFile(
    Source source, LoadSettings settings, Sample sample, Detection detection, String host) {

  /**
   * Samples a file. The result is empty if it has no record.
   *
   * @param growing whether a last line without a line end is yet to be finished
   */
  static Optional<SampledFile> of(Source source, LoadSettings settings, boolean growing)
      throws LoadException {
    return LoadException.withFileName(
        source.name(), () -> of(source, settings, Sample.of(source, growing)));
  }

  static Optional<SampledFile> of(Source source, LoadSettings settings, Sample sample)
      throws IOException {
    String host = settings.hostOf(source);
    Optional<Detection> found =
        source.isParquet()
            ? ParquetDetector.detect(sample, settings.rules())
            : settings.detect(sample, source.fileName());
    return found.map(detection -> new SampledFile(source, settings, sample, detection, host));
  }

  /**
   * Decides the file's settings, which may take a pass over all of it. For a pipe, only the sample
   * is used.
   */
  ReadSettings reading() throws LoadException {
    Detection.Pass pass =
        source.isPipe()
            ? (syntax, visitor) -> sample.scan(syntax, visitor::visitAll)
            : passOver(source);
    return LoadException.withFileName(
        source.name(),
        () ->
            settings.reading(
                detection, pass, settings.sources().of(source), source.status().modified()));
  }

  static Detection.Pass passOver(Content content) {
    return (syntax, visitor) -> {
      try (InputStream in = content.open(0)) {
        RecordScanner scanner = new RecordScanner(syntax, 0);
        scanner.feed(in, true);
        visitor.visitAll(scanner);
      }
    };
  }

  /**
   * The detection's warnings, and one for each field that an option names but no sampled record
   * has.
   */
  List<String> warnings(Syntax syntax) throws LoadException {
    LoadOptions options = settings.options();
    Set<String> missing = new LinkedHashSet<>(options.setOptions().keyFields());
    missing.removeIf(field -> Reserved.contains(field) || options.fields().containsKey(field));
    options.get(LoadOptions.HOST_FIELD).ifPresent(missing::add);
    LoadExtraction extraction =
        new LoadExtraction(settings.stepsFor(detection).orElse(null), missing);
    Detection.Visitor search =
        scanner -> {
          missing.removeAll(scanner.fields().keySet());
          missing.removeAll(extraction.fieldsOf(scanner).keySet());
          return !missing.isEmpty();
        };
    if (!missing.isEmpty()) {
      LoadException.withFileName(source.name(), () -> sample.scan(syntax, search::visitAll));
    }
    List<String> warnings = new ArrayList<>(settings.warnings());
    warnings.addAll(detection.warnings(syntax));
    missing.forEach(
        field ->
            warnings.add(
                "its first records have no field '" + field + "' for --key or --host-field"));
    return warnings;
  }
}
