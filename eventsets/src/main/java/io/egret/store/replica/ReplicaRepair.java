package io.egret.store.replica;

import io.egret.store.catalog.DatatypeCatalog;
import io.egret.store.catalog.Datatypes;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.KnownSet;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.read.LayoutReader;
import io.egret.store.schema.UsedPipelines;
import io.egret.store.send.BlockSender;
import io.egret.table.LayoutTable;
import io.egret.table.Run;
import io.egret.table.WriteRequest.Action;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Copies events and tombstones from the primary layout to the replicas (the set's other layouts)
 * wherever they differ, while writes continue.
 *
 * <p>Each layout is its own HBase table, so no write reaches all of them atomically. A writer
 * therefore first records an {@link Intent} in the catalog, with the times, streams and keys that
 * it may change. It writes to the primary, then to the replicas, and then withdraws the intent.
 * Layouts can differ only within the scope of an intent, in two cases. If the writer died, its
 * intent expires and maintenance repairs that scope. If two intents overlapped, the layouts may
 * have received the changes in different orders, so both intents are marked as contested and each
 * writer repairs its scope before it acknowledges.
 *
 * <p>For example, a set has the layouts PKT (the primary) and KT. A writer stores the events from
 * 10:00 to 10:05 in PKT and then crashes. Once its intent has expired, maintenance reads those five
 * minutes from both layouts, adds the missing events to KT, and removes the intent.
 *
 * <p>A repair holds an intent of its own, and reads again until it finds no difference. A
 * concurrent writer is thus contested too, and repairs afterwards, so whoever changes an event last
 * also checks that the layouts agree on it. {@code docs/storage.md} has the details under "Keeping
 * layouts equal".
 */
public record ReplicaRepair(KnownSet set, FieldCatalog fields) {
  /** More than two passes are needed only if an event is being changed continuously. */
  private static final int MAX_PASSES = 20;

  /**
   * Repairs the scope of each intent whose writer has died, and returns the number of such intents.
   */
  public int repairAbandoned() throws IOException {
    Intents intents = new Intents(set);
    int repaired = 0;
    for (Map.Entry<String, Intent> intent : intents.all().entrySet()) {
      if (intent.getValue().isAbandoned()) {
        repair(set.refresh(), intent.getValue().scope());
        intents.dismiss(intent.getKey(), intent.getValue());
        repaired++;
      }
    }
    return repaired;
  }

  /** Repairs every layout, and returns how many events differed. */
  public long repair(SetDefinition known, ChangeScope scope) throws IOException {
    long count = 0;
    for (LayoutTable copy : known.writtenTables()) {
      count += copy.equals(known.primary()) ? 0 : repair(known.primary(), copy, scope);
    }
    return count;
  }

  public long repair(LayoutTable primary, LayoutTable copy, ChangeScope scope) throws IOException {
    long count = 0;
    for (Run.Kind kind : Run.Kind.values()) {
      count +=
          ReplicaDiff.visit(
              reader(primary, kind),
              reader(copy, kind),
              scope,
              batch -> settle(primary, copy, kind, batch));
    }
    return count;
  }

  /** Adds to one layout the events that only another has. */
  public void copyMissing(LayoutTable from, LayoutTable to) throws IOException {
    // Tombstones first, so that a deleted event does not come back when one layout has lost its
    // tombstone.
    for (Run.Kind kind : List.of(Run.Kind.TOMBSTONES, Run.Kind.EVENTS)) {
      ReplicaDiff.visit(
          reader(from, kind),
          reader(to, kind),
          ChangeScope.ALL,
          batch ->
              sender(to)
                  .send(
                      kind == Run.Kind.EVENTS ? Action.ADD : Action.ADD_TOMBSTONES,
                      batch.missing()));
    }
  }

  /** How many events differ, leaving out those that a live writer is changing. */
  public long countDifferences(LayoutTable primary, LayoutTable copy) throws IOException {
    long count = 0;
    for (Run.Kind kind : Run.Kind.values()) {
      count += countDifferences(reader(primary, kind), reader(copy, kind));
    }
    return count;
  }

  private long countDifferences(LayoutReader primary, LayoutReader copy) throws IOException {
    Intents intents = new Intents(set);
    return ReplicaDiff.visit(
        primary,
        copy,
        ChangeScope.ALL,
        batch -> {
          List<Intent> live = new ArrayList<>(intents.all().values());
          ReplicaDiff left = batch.again(primary, copy);
          live.addAll(intents.all().values());
          live.removeIf(Intent::isAbandoned);
          return left.all().stream()
              .filter(
                  event -> live.stream().noneMatch(intent -> intent.scope().mayHold(event.id())))
              .count();
        });
  }

  private long settle(LayoutTable primary, LayoutTable copy, Run.Kind kind, ReplicaDiff found)
      throws IOException {
    BlockSender sender = sender(copy);
    boolean events = kind == Run.Kind.EVENTS;
    try (Intents.Held intent = new Intents(set).hold(ChangeScope.of(found.all()))) {
      // Adding overwrites nothing, so it is safe before the differences are read again.
      sender.send(events ? Action.ADD : Action.ADD_TOMBSTONES, found.missing());
      ReplicaDiff left = found.again(reader(primary, kind), reader(copy, kind));
      for (int pass = 1; !left.all().isEmpty(); pass++) {
        if (pass == MAX_PASSES) {
          throw new IOException(
              "The events of " + copy.name() + " keep changing while they are repaired");
        }
        sender.send(events ? Action.OVERWRITE : Action.ADD_TOMBSTONES, left.missing());
        sender.send(Action.OVERWRITE, left.outdated());
        sender.send(events ? Action.REMOVE : Action.REMOVE_TOMBSTONES, left.surplus());
        left = left.again(reader(primary, kind), reader(copy, kind));
      }
      intent.withdraw();
    }
    return found.all().size();
  }

  private LayoutReader reader(LayoutTable table, Run.Kind kind) {
    return LayoutReader.forMaintenance(set, table).of(kind);
  }

  private BlockSender sender(LayoutTable table) throws IOException {
    Datatypes datatypes = new DatatypeCatalog(set.connection());
    return new BlockSender(
        set, table, fields, UsedPipelines.of(fields.read(), datatypes).forWriting());
  }
}
