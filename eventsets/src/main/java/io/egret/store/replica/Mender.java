package io.egret.store.replica;

import java.util.ArrayList;
import io.egret.store.write.BlockSender;
import io.egret.store.catalog.FieldCatalog;
import java.io.IOException;
import io.egret.store.catalog.KnownSet;
import io.egret.store.read.LayoutReader;
import io.egret.table.LayoutTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import io.egret.store.catalog.SetDefinition;
import io.egret.table.WriteRequest.Action;

/**
 * Makes layouts equal to the truth, while writes go on.
 *
 * <p>It corrects under an intent of its own, and reads again until it finds nothing to correct. A
 * writer that comes between is contested, and mends in turn. So whoever touches an event last also
 * sees it equal afterwards.
 */
public record Mender(KnownSet set, FieldCatalog fields) {
  /** Only an event that is changed without pause needs more than two. */
  private static final int MAX_PASSES = 20;

  /** Mends what dead writers have left, and returns how many intents that was. */
  public int mendAbandoned() throws IOException {
    Intents intents = new Intents(set);
    int mended = 0;
    for (Map.Entry<String, Intent> intent : intents.all().entrySet()) {
      if (intent.getValue().isAbandoned()) {
        mend(set.refresh(), intent.getValue().reach());
        intents.dismiss(intent.getKey(), intent.getValue());
        mended++;
      }
    }
    return mended;
  }

  /** Mends every layout, and returns how many events differed. */
  public long mend(SetDefinition known, Reach reach) throws IOException {
    long count = 0;
    for (LayoutTable copy : known.writtenTables()) {
      count += copy.equals(known.truth()) ? 0 : mend(known.truth(), copy, reach);
    }
    return count;
  }

  public long mend(LayoutTable truth, LayoutTable copy, Reach reach) throws IOException {
    return Differences.visit(reader(truth), reader(copy), reach, batch -> settle(truth, copy, batch));
  }

  /** Adds to one layout the events that only another has. */
  public void salvage(LayoutTable from, LayoutTable to) throws IOException {
    Differences.visit(reader(from), reader(to), Reach.ALL, batch -> sender(to).send(Action.ADD, batch.missing(), Set.of()));
  }

  /** How many events differ, leaving out those that a live writer is changing. */
  public long countDifferences(LayoutTable truth, LayoutTable copy) throws IOException {
    Intents intents = new Intents(set);
    return Differences.visit(
        reader(truth),
        reader(copy),
        Reach.ALL,
        batch -> {
          List<Intent> live = new ArrayList<>(intents.all().values());
          Differences left = batch.again(reader(truth), reader(copy));
          live.addAll(intents.all().values());
          live.removeIf(Intent::isAbandoned);
          return left.all().stream().filter(event -> live.stream().noneMatch(intent -> intent.reach().mayHold(event.id()))).count();
        });
  }

  private long settle(LayoutTable truth, LayoutTable copy, Differences found) throws IOException {
    BlockSender sender = sender(copy);
    try (Intents.Held intent = new Intents(set).hold(Reach.of(found.all()))) {
      // Adding overwrites nothing, so it need not wait for a second look.
      sender.send(Action.ADD, found.missing(), Set.of());
      Differences left = found.again(reader(truth), reader(copy));
      for (int pass = 1; !left.all().isEmpty(); pass++) {
        if (pass == MAX_PASSES) {
          throw new IOException("The events of " + copy.name() + " keep changing while they are mended");
        }
        sender.send(Action.ADD, left.missing(), Set.of());
        sender.send(Action.REPLACE, left.outdated(), Set.of());
        sender.send(Action.REMOVE, left.surplus(), Set.of());
        left = left.again(reader(truth), reader(copy));
      }
      intent.withdraw();
    }
    return found.all().size();
  }

  private LayoutReader reader(LayoutTable table) {
    return LayoutReader.forUpkeep(set.connection(), table);
  }

  private BlockSender sender(LayoutTable table) {
    return new BlockSender(set.connection(), table, fields);
  }
}
