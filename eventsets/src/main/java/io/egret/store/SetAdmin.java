package io.egret.store;

import java.time.Duration;
import org.apache.hadoop.hbase.util.EnvironmentEdgeManager;
import io.egret.event.Event;
import io.egret.eventsets.EventSetOptions;
import io.egret.store.retention.Expiry;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.access.Grants;
import java.io.IOException;
import java.time.Instant;
import io.egret.store.catalog.KnownSet;
import io.egret.store.replica.LayoutChanges;
import io.egret.store.catalog.Lease;
import java.util.List;
import java.util.Map;
import io.egret.store.replica.Mender;
import io.egret.time.Micros;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import io.egret.event.Partition;
import io.egret.store.retention.Retention;
import io.egret.store.access.Right;
import io.egret.store.catalog.Section;
import java.util.Set;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.write.SetWriter;
import java.util.SortedMap;
import io.egret.event.TimeRange;
import io.egret.table.Usage;
import io.egret.store.verify.Verifier;
import io.egret.table.WriteRequest.Action;

/** Looks after one set. Most of it needs ADMIN. */
public final class SetAdmin {
  private static final Set<String> FIXED_OPTIONS = Set.of("partition", "key", "salt_buckets", "one_per_time");
  private static final String SCHEDULE_ROW = "retention";
  private static final String LAST_RUN = "last run";

  private final KnownSet set;
  private final FieldCatalog fields;
  private final SetWriter writer;

  SetAdmin(SetWriter writer) {
    this.set = writer.set();
    this.fields = writer.schema().catalog();
    this.writer = writer;
  }

  public SetDefinition definition() {
    return set.get();
  }

  /** The set's events, with the bytes of all its layouts. */
  public Usage usage() throws IOException {
    return Expiry.usages(set, TimeRange.ALL, Partition.YEAR).values().stream().reduce(Usage.NONE, Usage::plus);
  }

  /**
   * Changes options, as SQL spells them, and returns when any new layout is complete.
   *
   * @throws IllegalArgumentException if one is wrong, or cannot change
   */
  public void alter(Map<String, String> changes) throws IOException {
    Lease.holding(
        set,
        () -> {
          EventSetOptions before = set.refresh().options();
          EventSetOptions after = before.with(changes);
          for (String option : FIXED_OPTIONS) {
            if (!Objects.equals(before.toMap().get(option), after.toMap().get(option))) {
              throw new IllegalArgumentException(
                  option + " is fixed when an EventSet is created; copy the events to a new one with INSERT ... SELECT");
            }
          }
          // Leaves time for a dry run, or for second thoughts.
          postponeRetention();
          new LayoutChanges(set, fields).alter(after);
          return after;
        });
  }

  /** Deletes what retention does not keep, or with a dry run only finds it. By partition. */
  public NavigableMap<Long, Usage> expire(boolean dryRun) throws IOException {
    Expiry expiry = new Expiry(writer);
    return dryRun ? expiry.due(now()) : Lease.holding(set, () -> expiry.run(now()));
  }

  /** Adds events that have their identities, and counts those that were new. */
  public long restore(List<Event> events) throws IOException {
    return writer.send(Action.ADD, events);
  }

  public Verifier.Report verify() throws IOException {
    return new Verifier(set, fields).check();
  }

  /** See {@link Verifier#repair}. */
  public void repair(boolean discard) throws IOException {
    Lease.holding(
        set,
        () -> {
          new Verifier(set, fields).repair(discard);
          return discard;
        });
  }

  public SortedMap<String, Set<Right>> grants() throws IOException {
    return new Grants(set).byRole();
  }

  public void changeRights(String role, Set<Right> rights, boolean granted) throws IOException {
    Lease.holding(
        set,
        () -> {
          new Grants(set).change(role, rights, granted);
          return granted;
        });
  }

  /**
   * Does what is due: mends after dead writers, finishes a dead ALTER, and enforces retention if
   * no process has within the interval. Any number of processes may call it.
   */
  public void keepUp(Duration retentionInterval) throws IOException {
    new Mender(set, fields).mendAbandoned();
    if (set.refresh().state() == SetDefinition.State.ALTERING || isRetentionDue(retentionInterval)) {
      Lease.ifFree(
          set,
          () -> {
            new LayoutChanges(set, fields).finish();
            boolean due = isRetentionDue(retentionInterval);
            if (due) {
              postponeRetention();
              new Expiry(writer).run(now());
            }
            return due;
          });
    }
  }

  private boolean isRetentionDue(Duration interval) throws IOException {
    if (!Retention.of(set.get().options()).hasLimit()) {
      return false;
    }
    Optional<String> lastRun = set.section(Section.DEFINITION).cell(SCHEDULE_ROW, LAST_RUN);
    if (lastRun.isEmpty()) {
      postponeRetention();
    }
    return lastRun.isPresent() && EnvironmentEdgeManager.currentTime() - Long.parseLong(lastRun.get()) >= interval.toMillis();
  }

  private void postponeRetention() throws IOException {
    set.section(Section.DEFINITION).put(SCHEDULE_ROW, Map.of(LAST_RUN, Long.toString(EnvironmentEdgeManager.currentTime())));
  }

  private static long now() {
    return Micros.of(Instant.ofEpochMilli(EnvironmentEdgeManager.currentTime()));
  }
}
