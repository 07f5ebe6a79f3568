package io.egret.region.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.Block;
import io.egret.block.ExtractionRules;
import io.egret.block.extract.BlockExtraction;
import io.egret.block.transfer.EventBatches;
import io.egret.engine.fragment.FragmentRunner;
import io.egret.engine.fragment.FragmentWorker;
import io.egret.engine.prune.BloomProbe;
import io.egret.engine.scan.BlockReader;
import io.egret.event.Event;
import io.egret.event.TimeRange;
import io.egret.match.WorkLimit;
import io.egret.query.Extraction;
import io.egret.region.read.BlockSlice;
import io.egret.region.read.BloomSkipper;
import io.egret.table.ReadRequest;
import io.egret.table.ReadingVersions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Opens stored blocks for a fragment, with their extracted columns. For one thread at a time. */
final class ScanWorker implements AutoCloseable {
  private static final Map<String, Function<Event, byte[]>> EVENT_COLUMNS =
      Map.of(
          ReadRequest.WHOLE_EVENT.name(),
          event -> EventBatches.encode(List.of(event)),
          ReadingVersions.VERSION,
          event -> Long.toString(ReadingVersions.versionOf(event)).getBytes(UTF_8));

  private final FragmentWorker fragment;
  private final WorkLimit patterns = WorkLimit.inServer();
  private final BlockExtraction extraction;

  ScanWorker(ReadRequest request, FragmentRunner runner) {
    this.extraction = extractionFor(request, patterns);
    this.fragment = runner.newWorker();
  }

  /** A skipper that sees each block as the request's workers do. */
  static BloomSkipper skipperFor(ReadRequest request) {
    List<BloomProbe> probes = BloomProbe.requiredBy(request.fragment().filter());
    if (probes.isEmpty()) {
      return BloomSkipper.none();
    }
    return new BloomSkipper(
        probes,
        extractionFor(request, WorkLimit.inServer())::over,
        List.of(request.keyColumn(), ExtractionRules.of(request.extraction().datatypes(), 0)));
  }

  private static BlockExtraction extractionFor(ReadRequest request, WorkLimit patterns) {
    List<String> named = new ArrayList<>(request.fragment().columnNames());
    // Predicates on the key's field are evaluated on row keys, so that field must not be extracted:
    // only its stored value counts.
    named.remove(request.keyColumn());
    named.removeAll(EVENT_COLUMNS.keySet());
    return new BlockExtraction(request.extraction(), named, patterns);
  }

  FragmentWorker fragment() {
    return fragment;
  }

  void add(List<BlockSlice> window) {
    patterns.restart();
    TimeRange wanted = fragment.timesWanted();
    List<FragmentWorker.BlockRows> blocks = new ArrayList<>();
    for (BlockSlice slice : window) {
      Block block = slice.stored().block();
      if (!block.header().times().intersect(wanted).isEmpty()) {
        blocks.add(
            new FragmentWorker.BlockRows(
                new BlockReader(block, extraction.over(block), EVENT_COLUMNS, slice.stored()),
                slice));
      }
    }
    if (!blocks.isEmpty()) {
      fragment.add(blocks);
    }
  }

  List<Extraction.Misfit> takeMisfits() {
    return extraction.takeMisfits();
  }

  @Override
  public void close() {
    fragment.close();
  }
}
