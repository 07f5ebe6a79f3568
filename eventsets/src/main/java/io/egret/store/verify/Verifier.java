package io.egret.store.verify;

import io.egret.event.Layout;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.KnownSet;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.replica.ChangeScope;
import io.egret.store.replica.LayoutChanges;
import io.egret.store.replica.ReplicaRepair;
import io.egret.store.send.ForcedPack;
import io.egret.table.LayoutTable;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks every block of a set and compares its layouts, while writes go on. */
public record Verifier(KnownSet set, FieldCatalog fields) {
  /**
   * What a check found.
   *
   * @param layouts a line on the size of each
   */
  public record Report(List<String> layouts, List<String> problems) {}

  public Report check() throws IOException {
    SetDefinition known = set.refresh();
    List<LayoutCheck> checks = checkLayouts(known);
    List<String> layouts = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (LayoutCheck check : checks) {
      Layout layout = check.table.layout();
      boolean filling = known.replicas().filling().contains(layout);
      layouts.add(
          layout
              + ": "
              + check.events
              + " events in "
              + check.blocks
              + " blocks"
              + (filling ? ", still being filled" : ""));
      List<String> found = problemsOf(check);
      if (found.isEmpty()
          && !filling
          && !check.equals(checks.get(0))
          && checks.get(0).damages.isEmpty()) {
        long differing =
            new ReplicaRepair(set, fields).countDifferences(known.primary(), check.table);
        found =
            differing == 0
                ? found
                : List.of(differing + " events differ from " + known.primary().layout());
      }
      found.forEach(problem -> problems.add(layout + ": " + problem));
    }
    return new Report(layouts, problems);
  }

  /**
   * Repairs what it can. The caller holds the set's lease.
   *
   * @param discard whether to drop damaged blocks even if no sound layout has their events
   */
  public void repair(boolean discard) throws IOException {
    SetDefinition known = set.refresh();
    List<LayoutCheck> checks = checkLayouts(known);
    List<Layout> lossy =
        checks.stream()
            .filter(LayoutCheck::losesEvents)
            .map(check -> check.table.layout())
            .toList();
    boolean allLossy = lossy.containsAll(known.replicas().complete());
    LayoutChanges changes = new LayoutChanges(set, fields);
    ReplicaRepair repairer = new ReplicaRepair(set, fields);
    if (allLossy && !discard) {
      throw new IOException(
          "No layout of "
              + known.name()
              + " is sound. --discard drops the damaged blocks; their events must then be loaded or restored again");
    }
    if (!allLossy && !lossy.isEmpty()) {
      changes.markDamaged(lossy);
    }
    for (LayoutCheck check : checks) {
      check.rebuild();
      fields.register(check.kinds);
      if (check.repeats() > 0) {
        ForcedPack.run(set.connection(), check.table);
      }
    }
    for (LayoutCheck check : allLossy ? checks.subList(1, checks.size()) : List.<LayoutCheck>of()) {
      repairer.copyMissing(check.table, known.primary());
    }
    changes.finish();
    repairer.repair(set.refresh(), ChangeScope.ALL);
    repairer.repairAbandoned();
  }

  private List<LayoutCheck> checkLayouts(SetDefinition known) throws IOException {
    List<LayoutCheck> checks = new ArrayList<>();
    for (LayoutTable table : known.writtenTables()) {
      checks.add(LayoutCheck.of(set, table));
    }
    return checks;
  }

  private List<String> problemsOf(LayoutCheck check) throws IOException {
    List<String> problems = new ArrayList<>();
    check.damages.forEach(
        damage -> problems.add("span " + damage.span() + ": " + damage.problem()));
    check
        .cutSpans()
        .forEach(
            row ->
                problems.add(
                    "a region starts within a span, at " + row + "; merge it with the one before"));
    long repeats = problems.isEmpty() ? check.repeats() : 0;
    if (repeats > 0) {
      problems.add(repeats + " events are stored twice");
    }
    Map<String, Set<ValueKind>> listed = fields.read().fields();
    check.kinds.forEach(
        (field, kinds) -> {
          boolean pastCap = !listed.containsKey(field) && listed.size() >= FieldCatalog.MAX_FIELDS;
          if (!pastCap
              && !kinds.stream()
                  .allMatch(kind -> kind.isCoveredBy(listed.getOrDefault(field, Set.of())))) {
            problems.add("the catalog does not know the values of the field " + field);
          }
        });
    return problems;
  }
}
