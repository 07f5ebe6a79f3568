package io.egret.region.read;

import io.egret.block.Block;
import io.egret.block.BlockView;
import io.egret.engine.prune.BloomProbe;
import io.egret.engine.prune.ScanColumn;
import io.egret.region.read.DecodedCache.CachedBlock;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * The fast path of a look-up such as {@code trace_id = 'x'}. It rules out the blocks of a cached
 * run by {@link RunFilters}, without opening them. Opening a block costs far more than probing its
 * filter, and a look-up meets every block of its time range. For one thread at a time.
 */
public final class BloomSkipper {
  private record FiltersKey(Object runVersion, ScanColumn column, Object rules) {}

  private final List<BloomProbe> probes;
  private final Function<Block, BlockView> views;
  private final Object rules;

  /** A reply carries a block's row, so a scan needs one block to report its cost. */
  private boolean hasKeptBlock;

  /**
   * Creates a skipper for one scan.
   *
   * @param views gives a block with its extracted columns
   * @param rules equal for two scans only if their views are the same
   */
  public BloomSkipper(List<BloomProbe> probes, Function<Block, BlockView> views, Object rules) {
    this.probes = probes;
    this.views = views;
    this.rules = rules;
  }

  public static BloomSkipper none() {
    return new BloomSkipper(List.of(), block -> block, List.of());
  }

  /** Tests by its index whether a block of the run can be skipped. */
  IntPredicate over(RegionReader reader, RunHeaders.Version run, List<CachedBlock> blocks) {
    RunFilters[] filters =
        probes.stream()
            .map(probe -> filtersFor(probe, reader, run, blocks))
            .toArray(RunFilters[]::new);
    return index -> {
      for (int probe = 0; hasKeptBlock && probe < filters.length; probe++) {
        byte[] filter = filters[probe].get(blocks, index);
        if (filter != null && !probes.get(probe).mayPass(filter)) {
          reader.countBytes(filter.length);
          return true;
        }
      }
      hasKeptBlock = true;
      return false;
    };
  }

  private RunFilters filtersFor(
      BloomProbe probe, RegionReader reader, RunHeaders.Version run, List<CachedBlock> blocks) {
    return reader.cachedFilters(
        new FiltersKey(run, probe.column(), rules),
        () ->
            new RunFilters(
                blocks,
                block ->
                    probe.filterIn(
                        views.apply(new StoredBlock(reader, run.span(), block).block()))));
  }
}
