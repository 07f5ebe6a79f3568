package io.egret.store.read;

import io.egret.rowkey.RowKeys;
import io.egret.table.SaltProbe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.jspecify.annotations.Nullable;

/**
 * Spares a read the scans of empty salt buckets, where one region would get them all.
 *
 * <p>A bucket is left out only if the region has just called it empty. The previous answer merely
 * decides how to ask: with the scan of the one bucket that was in use, by a {@link SaltProbe} of
 * its own, or not at all if too few were empty.
 *
 * @param parts a scan for each salt bucket
 * @param latest the previous answer for this set
 */
record EmptySalts(
    LayoutReader reader, List<ScanPlan.Part> parts, AtomicReference<@Nullable BitSet> latest) {
  /** A probe costs about as much as the scan of an empty bucket. */
  private static final int MIN_SAVED_SCANS = 2;

  boolean isWorthAsking() {
    BitSet empty = latest.get();
    if (parts.size() <= MIN_SAVED_SCANS
        || (empty != null && empty.cardinality() < MIN_SAVED_SCANS)) {
      return false;
    }
    try {
      RegionInfo region = reader.locate(parts.get(0).rows().start()).getRegion();
      return parts.stream().allMatch(part -> region.containsRow(part.rows().start().bytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The scan that was needed last time, if that was just one and in one region. */
  ScanPlan.@Nullable Part likelyOnlyPart() {
    BitSet empty = latest.get();
    List<ScanPlan.Part> needed = empty == null ? parts : without(empty);
    return needed.size() == 1 && reader.byRegion(needed).size() <= 1 ? needed.get(0) : null;
  }

  /** The scans that are needed, by the answer that came with a scan or else by a probe. */
  List<ScanPlan.Part> neededParts(@Nullable BitSet answer) {
    try {
      BitSet empty = answer != null ? answer : reader.probeSaltsAt(parts.get(0).rows().start());
      latest.set(empty);
      return without(empty);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<ScanPlan.Part> without(BitSet empty) {
    List<ScanPlan.Part> needed =
        parts.stream().filter(part -> !empty.get(RowKeys.saltOf(part.rows().start()))).toList();
    // One scan goes out in any case, for the server to check that this layout may be read.
    return needed.isEmpty() ? parts.subList(0, 1) : needed;
  }
}
