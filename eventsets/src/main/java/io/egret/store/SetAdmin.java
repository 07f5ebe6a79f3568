package io.egret.store;

import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.event.TimeRange;
import io.egret.eventsets.EventSetOptions;
import io.egret.store.access.Grants;
import io.egret.store.access.Right;
import io.egret.store.catalog.CatalogFamily;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.KnownSet;
import io.egret.store.catalog.Lease;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.catalog.TableAdmin;
import io.egret.store.change.ChangeRunner;
import io.egret.store.client.AccessDenials;
import io.egret.store.policy.Retention;
import io.egret.store.read.RegionDistribution;
import io.egret.store.replica.LayoutChanges;
import io.egret.store.replica.ReplicaRepair;
import io.egret.store.retention.ArchiveFolders;
import io.egret.store.retention.RetentionEnforcer;
import io.egret.store.verify.Verifier;
import io.egret.store.write.SetWriter;
import io.egret.table.LayoutTable;
import io.egret.table.StandbyState;
import io.egret.table.Usage;
import io.egret.table.WriteRequest.Action;
import io.egret.time.Micros;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.hbase.util.EnvironmentEdgeManager;

/**
 * Administrative operations on one set: alter, expire, verify, repair and grant. Most need the
 * ADMIN right.
 */
public final class SetAdmin {
  private static final Set<String> FIXED_OPTIONS =
      Set.of("partition", "key", "salt_buckets", "one_per_time");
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
    return RetentionEnforcer.usages(set, TimeRange.ALL, Partition.YEAR).values().stream()
        .reduce(Usage.NONE, Usage::plus);
  }

  public List<RegionDistribution.Share> spread(Layout layout) throws IOException {
    return RegionDistribution.of(set, set.get().table(layout));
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
                  option
                      + " is fixed when an EventSet is created; copy the events to a new one with INSERT ... SELECT");
            }
          }
          if (!after.layouts().equals(before.layouts())
              && tables().describe(set.get().name().catalogTable()).hasGlobalReplicationScope()) {
            throw new IllegalArgumentException(
                "The layouts of a replicated EventSet are fixed; run `egret replicate --stop` first");
          }
          if (changes.keySet().stream().anyMatch(Retention.ARCHIVE::equalsIgnoreCase)) {
            new ArchiveFolders(set.connection()).approve(set.get().name(), after);
          }
          // Leaves time for a dry run, or for second thoughts.
          postponeRetention();
          new LayoutChanges(set, fields).alter(after);
          return after;
        });
  }

  /** Deletes what retention does not keep, or with a dry run only finds it. By partition. */
  public NavigableMap<Long, Usage> expire(boolean dryRun) throws IOException {
    RetentionEnforcer enforcer = new RetentionEnforcer(writer);
    return dryRun ? enforcer.due(now()) : Lease.holding(set, () -> enforcer.run(now()));
  }

  /** Adds events that have their identities, and counts those that were new. */
  public long restore(List<Event> events) throws IOException {
    return writer.send(Action.ADD, events);
  }

  /**
   * Reopens the regions, one table at a time, with this server jar. Counts the tables that lacked
   * it.
   */
  public int loadObserverFrom(String jar) throws IOException {
    AccessDenials.Call<Integer> change =
        () -> {
          int changed = 0;
          for (LayoutTable table : set.refresh().writtenTables()) {
            TableAdmin.Change withJar =
                descriptor -> LayoutTable.withObserver(descriptor, Optional.of(jar));
            changed += tables().modify(table.name(), withJar) ? 1 : 0;
          }
          return changed;
        };
    // Nothing alters a standby, and its catalog takes no lease.
    return isStandby() ? change.run() : Lease.holding(set, change);
  }

  public boolean isStandby() throws IOException {
    return StandbyState.of(tables().describe(set.get().name().catalogTable())).isStandby();
  }

  /** Gives roles the rights that a standby has received. HBase does not replicate permissions. */
  public void enforceGrants() throws IOException {
    if (Grants.areEnforced(set.connection())) {
      new Grants(set).enforce();
    }
  }

  /** Sends batches whose events have their identities, and have their JSON fields stored. */
  public SetWriter loadWriter() {
    return new SetWriter(set, writer.schema(), FieldCatalog.Route.LOAD);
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
   * Finishes a committed UPDATE or DELETE at once, since its client may have died with the store,
   * and brings the catalog up to this release. For a process that starts to look after the set.
   */
  public void recover() throws IOException {
    new ChangeRunner(writer).finishCommitted();
    fields.recount();
  }

  /**
   * Does what is due: finishes a dead UPDATE, DELETE or ALTER, repairs after dead writers, and
   * enforces retention if no process has within the interval. Any number of processes may call it.
   */
  public void maintain(Duration retentionInterval) throws IOException {
    new ChangeRunner(writer).maintain();
    new ReplicaRepair(set, fields).repairAbandoned();
    if (set.refresh().state() == SetDefinition.State.ALTERING
        || isRetentionDue(retentionInterval)) {
      Lease.ifFree(
          set,
          () -> {
            new LayoutChanges(set, fields).finish();
            boolean due = isRetentionDue(retentionInterval);
            if (due) {
              postponeRetention();
              new RetentionEnforcer(writer).run(now());
            }
            return due;
          });
    }
  }

  private TableAdmin tables() {
    return new TableAdmin(set.connection());
  }

  private boolean isRetentionDue(Duration interval) throws IOException {
    if (!Retention.of(set.get().options().toMap()).hasLimit()) {
      return false;
    }
    Optional<String> lastRun = set.textTable(CatalogFamily.DEFINITION).cell(SCHEDULE_ROW, LAST_RUN);
    if (lastRun.isEmpty()) {
      postponeRetention();
    }
    return lastRun.isPresent()
        && EnvironmentEdgeManager.currentTime() - Long.parseLong(lastRun.get())
            >= interval.toMillis();
  }

  private void postponeRetention() throws IOException {
    set.textTable(CatalogFamily.DEFINITION)
        .put(SCHEDULE_ROW, Map.of(LAST_RUN, Long.toString(EnvironmentEdgeManager.currentTime())));
  }

  private static long now() {
    return Micros.of(Instant.ofEpochMilli(EnvironmentEdgeManager.currentTime()));
  }
}
