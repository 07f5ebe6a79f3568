package io.egret.store.replica;

import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.store.access.Grants;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.KnownSet;
import io.egret.store.catalog.SetCatalog;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.catalog.SetDefinition.State;
import io.egret.store.catalog.TableAdmin;
import io.egret.table.Fence;
import io.egret.table.LayoutTable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;

/**
 * Adds and drops layouts while writes go on. Each step is safe to repeat, and the definition says
 * which is next. The caller holds the set's lease.
 */
public record LayoutChanges(KnownSet set, FieldCatalog fields) {
  /** Records new options, and returns when the layouts are as they say. */
  public void alter(EventSetOptions options) throws IOException {
    SetDefinition before = set.refresh();
    SetDefinition after = before.with(options);
    if (!options.layouts().equals(before.options().layouts())
        || options.fsync() != before.options().fsync()) {
      after = after.withComplete(before.replicas().complete());
      for (LayoutTable table : after.writtenTables()) {
        if (!before.replicas().written().contains(table.layout())) {
          createEmpty(table, options);
        }
      }
    }
    set.change(before, after);
    finish();
  }

  /** Keeps queries off some layouts, until {@link #finish} has filled them from the others. */
  public void markDamaged(Collection<Layout> damaged) throws IOException {
    SetDefinition before = set.refresh();
    List<Layout> sound =
        before.replicas().complete().stream().filter(layout -> !damaged.contains(layout)).toList();
    fence(set.change(before, before.withComplete(sound)));
  }

  /** Does what is left of an alteration, if there is one. */
  public void finish() throws IOException {
    SetDefinition known = set.refresh();
    if (known.state() != State.ALTERING) {
      return;
    }

    fence(known);
    for (Layout layout : known.replicas().filling()) {
      new ReplicaRepair(set, fields).repair(known.primary(), known.table(layout), ChangeScope.ALL);
    }
    known = set.change(known, known.withComplete(known.options().layouts()));
    fence(known);
    for (Layout layout : Layout.values()) {
      if (!known.replicas().complete().contains(layout)) {
        new SetCatalog(set.connection()).dropLayout(known.table(layout).name());
      }
    }
    set.change(known, known.in(State.READY));
  }

  /**
   * Creates a layout's table. One left by an earlier attempt may have missed writes, so it is
   * dropped first.
   */
  private void createEmpty(LayoutTable table, EventSetOptions options) throws IOException {
    SetCatalog catalog = new SetCatalog(set.connection());
    catalog.dropLayout(table.name());
    catalog.createLayout(table, options);
    new Grants(set).extendTo(table);
  }

  /**
   * Raises the tables' epochs and sets their WAL durability. Afterwards a write succeeds only if
   * its client knows these layouts.
   */
  private void fence(SetDefinition known) throws IOException {
    for (LayoutTable table : known.writtenTables()) {
      long epoch = table.version().epoch();
      boolean filling = known.replicas().filling().contains(table.layout());
      new TableAdmin(set.connection())
          .modify(
              table.name(),
              descriptor ->
                  new Fence(epoch, filling ? epoch + 1 : Fence.of(descriptor).readEpoch())
                      .setOn(LayoutTable.withFsync(descriptor, known.options().fsync())));
    }
  }
}
