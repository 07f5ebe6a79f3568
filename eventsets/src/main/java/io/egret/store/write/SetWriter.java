package io.egret.store.write;

import io.egret.event.Event;
import io.egret.store.catalog.FieldCatalog;
import java.io.IOException;
import io.egret.store.catalog.KnownSet;
import java.util.List;
import io.egret.store.replica.Reach;
import io.egret.store.replica.Replicator;
import io.egret.store.schema.SchemaKeeper;
import java.util.Set;
import io.egret.table.WriteRequest.Action;

/** Sends batches of events, which have their identities, to all layouts of a set. Thread-safe. */
public record SetWriter(KnownSet set, SchemaKeeper schema, FieldCatalog.Route route) {
  /** Returns when the change is durable in every layout, with the action's count. */
  public long send(Action action, List<Event> events) throws IOException {
    return send(action, events, Set.of());
  }

  public long update(List<Event> values, Set<String> columns) throws IOException {
    return send(Action.UPDATE, values, columns);
  }

  private long send(Action action, List<Event> events, Set<String> updated) throws IOException {
    if (events.isEmpty()) {
      return 0;
    }
    if (action.adds() || action == Action.UPDATE) {
      schema.observe(events, route);
    }
    return new Replicator(set, schema.catalog())
        .apply(
            () -> Reach.of(events),
            table -> new BlockSender(set.connection(), table, schema.catalog()).send(action, events, updated));
  }
}
