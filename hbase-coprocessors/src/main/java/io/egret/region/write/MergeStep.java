package io.egret.region.write;

import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.block.ExtractionRules;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.region.read.RegionReader;
import io.egret.region.read.RunCursor;
import io.egret.region.read.StoredBlock;
import io.egret.region.read.StoredCell;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowRange;
import io.egret.table.Families;
import io.egret.table.Manifest;
import io.egret.table.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One atomic step of a merge, in bounded memory. Each run's role in the manifest (source, carry or
 * target) records the progress between steps; see {@link Packer}.
 *
 * <p>A step takes blocks from the source runs in the order of their first rows. A full block that
 * overlaps no other moves to the target run by a rewrite of its header alone. The others are
 * decoded, sorted and encoded as new blocks. New blocks that end before everything left in the
 * sources join the target, and the rest wait in the carry run for the next step.
 *
 * <p>{@link #prepare} does that work, and changes nothing. {@link #commit} then applies it.
 */
final class MergeStep {
  /** A stored block that leaves its run: whole, or to be replaced by new blocks. */
  private record Taken(long run, StoredBlock block, boolean movesWhole) {}

  private final RegionReader reader;
  private final RowKey span;
  private final List<Run> runs;
  private final List<RunCursor> sources = new ArrayList<>();
  private final List<Event> unpacked = new ArrayList<>();

  private final List<Taken> taken = new ArrayList<>();
  private final List<EncodedBlock> placed = new ArrayList<>();
  private final List<EncodedBlock> carried = new ArrayList<>();
  private boolean isLast;

  /**
   * The extraction rules of the decoded blocks. The catalog is in another region, so the packer
   * cannot read the current rules.
   */
  private ExtractionRules rules = ExtractionRules.NONE;

  private RowKey unpackedUpTo = RowKey.MIN;
  private long blocksTaken;
  private long eventsTaken;
  private long bytesTaken;

  private MergeStep(RegionReader reader, RowKey span, List<Run> runs) {
    this.reader = reader;
    this.span = span;
    this.runs = runs;
  }

  /** Whether a merge of these runs ends in its first step. */
  static boolean sufficesFor(List<Run> runs) {
    return isWithinBudget(
        runs.stream().mapToLong(Run::blocks).sum(),
        runs.stream().mapToLong(Run::events).sum(),
        runs.stream().mapToLong(Run::rawBytes).sum());
  }

  /** Prepares the first step of a merge of free runs, or the next of one whose runs have roles. */
  static MergeStep prepare(RegionReader reader, RowKey span, List<Run> runs) throws IOException {
    MergeStep step = new MergeStep(reader, span, runs);
    try {
      for (Run run : runs) {
        step.include(run);
      }
      step.merge();
      return step;
    } finally {
      for (RunCursor source : step.sources) {
        source.close();
      }
    }
  }

  /** Whether a step that was prepared without the span's lock can still be committed. */
  boolean stillAppliesTo(SpanEditor locked) throws IOException {
    if (!fitsRunsOf(locked.manifest().only(kind()))) {
      return false;
    }
    for (Taken each : taken) {
      StoredCell then = each.block().headerCell();
      StoredCell now = locked.reader().cell(Families.HEADER, Families.HEADER_QUALIFIER, then.row());
      if (now == null || now.timestamp() != then.timestamp()) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the merge is finished. */
  boolean commit(SpanEditor locked) throws IOException {
    Run.Kind kind = kind();
    long target =
        runs.stream()
            .filter(run -> run.role() == Run.Role.TARGET)
            .map(Run::id)
            .findFirst()
            .orElseGet(() -> locked.newRun(kind, Run.Role.TARGET));
    for (Taken each : taken) {
      if (each.movesWhole()) {
        locked.adopt(target, each.block());
        locked.dropHeader(each.run(), each.block());
      } else {
        locked.drop(each.run(), each.block());
      }
    }
    for (EncodedBlock block : placed) {
      locked.add(target, block);
    }
    if (isLast) {
      locked.setRole(target, Run.Role.FREE);
    } else {
      sources.forEach(source -> locked.setRole(source.run(), Run.Role.SOURCE));
      long carry = locked.newRun(kind, Run.Role.CARRY);
      for (EncodedBlock block : carried) {
        locked.add(carry, block);
      }
    }
    locked.commit();
    return isLast;
  }

  private Run.Kind kind() {
    return runs.get(0).kind();
  }

  /**
   * A merge of one step leaves any blocks that have joined its runs where they are. A longer one
   * would take them later, when they may no longer sort after its target. It must also be the only
   * merge under way.
   */
  private boolean fitsRunsOf(Manifest manifest) {
    List<Run> free = manifest.runsWith(Run.Role.FREE);
    if (isLast && areFree(runs)) {
      return runs.stream().allMatch(run -> free.stream().anyMatch(now -> now.id() == run.id()));
    }
    return manifest.runs().containsAll(runs)
        && manifest.runs().stream().allMatch(run -> free.contains(run) || runs.contains(run));
  }

  private static boolean areFree(List<Run> runs) {
    return runs.stream().allMatch(run -> run.role() == Run.Role.FREE);
  }

  private void include(Run run) throws IOException {
    if (run.role() == Run.Role.CARRY) {
      try (RunCursor carry = blocksOf(run)) {
        for (StoredBlock block = carry.next(); block != null; block = carry.next()) {
          unpack(run.id(), block);
        }
      }
    } else if (run.role() != Run.Role.TARGET) {
      sources.add(blocksOf(run));
    }
  }

  private RunCursor blocksOf(Run run) {
    return new RunCursor(reader, span, run.id(), RowRange.ALL, Direction.FORWARD);
  }

  private void merge() throws IOException {
    RunCursor source = earliestSource();
    while (source != null && isWithinBudget(blocksTaken, eventsTaken, bytesTaken)) {
      long run = source.run();
      StoredBlock block = source.next();
      source = earliestSource();
      if (block != null) {
        take(run, block, firstRowOf(source));
      }
    }
    isLast = source == null;
    if (isLast) {
      placed.addAll(cutUnpacked());
    } else {
      placeOrCarry(firstRowOf(source));
    }
  }

  private void take(long run, StoredBlock block, RowKey nextRow) throws IOException {
    blocksTaken++;
    if (block.header().isFull()
        && unpackedUpTo.isBefore(block.firstRow())
        && block.lastRow().isBefore(nextRow)) {
      placed.addAll(cutUnpacked());
      taken.add(new Taken(run, block, /* movesWhole= */ true));
    } else {
      unpack(run, block);
      eventsTaken += block.header().count();
      bytesTaken += block.header().rawBytes();
    }
  }

  private void unpack(long run, StoredBlock block) throws IOException {
    unpacked.addAll(block.block().events());
    rules = rules.merge(block.header().extracted().rules());
    unpackedUpTo = RowKey.max(unpackedUpTo, block.lastRow());
    // Opened again, so that its decoded columns are not kept until the commit.
    taken.add(new Taken(run, block.reopened(), /* movesWhole= */ false));
  }

  private void placeOrCarry(RowKey nextRow) {
    for (Iterator<EncodedBlock> blocks = cutUnpacked().iterator(); blocks.hasNext(); ) {
      EncodedBlock block = blocks.next();
      boolean mayGrow = !blocks.hasNext() && !block.header().isFull();
      boolean overlaps = !reader.rowKeys().rowOf(span, block.header().last()).isBefore(nextRow);
      (mayGrow || overlaps ? carried : placed).add(block);
    }
  }

  private List<EncodedBlock> cutUnpacked() {
    unpacked.sort(Comparator.comparing(Event::id, reader.rowKeys().layout().order()));
    // Only damage puts an event in two runs. Packing then repairs it.
    EventId[] previous = {null};
    unpacked.removeIf(
        event -> {
          boolean repeated = event.id().equals(previous[0]);
          previous[0] = event.id();
          return repeated;
        });
    List<EncodedBlock> blocks = BlockWriter.encode(unpacked, rules);
    unpacked.clear();
    return blocks;
  }

  private @Nullable RunCursor earliestSource() throws IOException {
    RunCursor earliest = null;
    for (RunCursor source : sources) {
      if (firstRowOf(source).isBefore(firstRowOf(earliest))) {
        earliest = source;
      }
    }
    return earliest;
  }

  private static RowKey firstRowOf(@Nullable RunCursor source) throws IOException {
    StoredBlock head = source == null ? null : source.peek();
    return head == null ? RowKey.MAX : head.firstRow();
  }

  private static boolean isWithinBudget(long blocks, long events, long rawBytes) {
    return blocks < WriteLimits.STEP_BLOCKS
        && events < WriteLimits.STEP_EVENTS
        && rawBytes < WriteLimits.STEP_RAW_BYTES;
  }
}
