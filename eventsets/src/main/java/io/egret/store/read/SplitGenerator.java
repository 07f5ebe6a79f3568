package io.egret.store.read;

import io.egret.engine.prune.ScanFilter;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.event.TimeRange;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.rowkey.RowRange;
import io.egret.table.Usage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hbase.HRegionLocation;

/**
 * Divides a scan into {@link Split}s for parallel tasks: by region and salt bucket, and then by
 * time.
 */
record SplitGenerator(LayoutReader reader, TimeRange times) {
  /** A smaller split would take less time to read than its task takes to start. */
  private static final long MIN_EVENTS = 100_000;

  /** Bounds what a failed or slow task holds up. */
  private static final long MAX_EVENTS = 16_000_000;

  private record Location(String region, int salt, String host) {}

  List<Split> split(List<ScanPlan.Part> parts, int tasks) throws IOException {
    Map<Location, List<ScanPlan.Part>> locations = new LinkedHashMap<>();
    for (ScanPlan.Part part : reader.byRegion(parts)) {
      RowKey start = part.rows().start();
      HRegionLocation region = reader.locate(start);
      Location location =
          new Location(
              region.getRegion().getEncodedName(),
              RowKeys.saltOf(start),
              region.getServerName() == null ? "" : region.getHostname());
      // Without the rest of the filter, the headers alone give the sizes.
      locations
          .computeIfAbsent(location, any -> new ArrayList<>())
          .add(new ScanPlan.Part(part.rows(), ScanFilter.during(times)));
    }

    Map<Location, Collection<Usage>> usages = tasks == 0 ? Map.of() : measure(locations);
    long total =
        usages.values().stream().flatMap(Collection::stream).mapToLong(Usage::events).sum();
    long events = Math.max(MIN_EVENTS, Math.min(MAX_EVENTS, total / Math.max(1, tasks)));
    List<Split> splits = new ArrayList<>();
    locations.forEach(
        (location, own) ->
            splits.addAll(
                new Split(cover(own), times, location.host())
                    .cut(usages.getOrDefault(location, List.of()), events)));
    return splits;
  }

  private Map<Location, Collection<Usage>> measure(Map<Location, List<ScanPlan.Part>> locations)
      throws IOException {
    // The blocks of KT cross partitions, and one that does is decoded to be measured.
    Partition unit =
        reader.rowKeys().layout() == Layout.KT ? Partition.YEAR : reader.rowKeys().partition();
    Map<Location, Collection<Usage>> usages = new ConcurrentHashMap<>();
    reader
        .workers()
        .forEach(
            locations.entrySet(),
            SetScan.THREADS,
            location -> {
              Map<TimeRange, Usage> byPartition = new HashMap<>();
              for (Usage usage : reader.usagesOf(location.getValue(), unit)) {
                byPartition.merge(unit.rangeOf(usage.times().start()), usage, Usage::plus);
              }
              usages.put(location.getKey(), byPartition.values());
            });
    return usages;
  }

  private static RowRange cover(List<ScanPlan.Part> parts) {
    return parts.stream()
        .map(ScanPlan.Part::rows)
        .reduce(
            (left, right) ->
                new RowRange(
                    RowKey.min(left.start(), right.start()), RowKey.max(left.end(), right.end())))
        .orElseThrow();
  }
}
