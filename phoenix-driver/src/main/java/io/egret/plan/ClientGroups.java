package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.phoenix.Engine;
import io.egret.phoenix.Operators;
import io.egret.row.Fold;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SortKey;
import io.egret.row.Term;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows on the client. The first groups are found by hashing. The rows of any further ones go
 * through Phoenix's sort, which spools, so the number of groups is not bounded by memory.
 */
final class ClientGroups {
  /** What a group counts against the threshold: its encoded size, roughly, as a sorted row does. */
  private static final int GROUP_BYTES = 160;

  private final Engine engine;
  private final List<Slot> keys;
  private final Map<Slot, Fold> folds;
  private final Term identity;
  private final long maxHashed;

  ClientGroups(Engine engine, List<Slot> keys, Map<Slot, Fold> folds) {
    this.engine = engine;
    this.keys = keys;
    this.folds = folds;
    this.maxHashed = engine.spoolThreshold() / GROUP_BYTES;
    this.identity = Operators.identity(keys.stream().map(Slot::term).toList());
  }

  /** One row for each group, in the order of these terms. Without keys there is exactly one. */
  Rows of(Rows input, List<Term> order) {
    if (keys.isEmpty()) {
      Group all = new Group(new Row());
      input.drain(all::add);
      return Rows.of(List.of(all.finish()));
    }
    Map<ByteBuffer, Group> hashed = new HashMap<>();
    Rows rest =
        engine.sort(
            input.filter(row -> !addTo(hashed, row)),
            List.of(SortKey.ascending(identity)),
            Long.MAX_VALUE);
    Rows groups =
        runsOf(rest)
            .followedBy(() -> Rows.of(hashed.values().stream().map(Group::finish).toList()));
    return engine.sort(groups, order.stream().map(SortKey::ascending).toList(), Long.MAX_VALUE);
  }

  private boolean addTo(Map<ByteBuffer, Group> hashed, Row row) {
    Group group =
        hashed.size() < maxHashed
            ? hashed.computeIfAbsent(keyOf(row), key -> new Group(row))
            : hashed.get(keyOf(row));
    if (group != null) {
      group.add(row);
    }
    return group != null;
  }

  private Rows runsOf(Rows sorted) {
    return Rows.of(
        new Rows.Source() {
          private @Nullable Row ahead = sorted.next();

          @Override
          public @Nullable Row next() {
            if (ahead == null) {
              return null;
            }
            Group group = new Group(ahead);
            for (ByteBuffer key = keyOf(ahead);
                ahead != null && keyOf(ahead).equals(key);
                ahead = sorted.next()) {
              group.add(ahead);
            }
            return group.finish();
          }
        },
        sorted::close);
  }

  private ByteBuffer keyOf(Row row) {
    return ByteBuffer.wrap((byte[]) requireNonNull(identity.evaluate(row)));
  }

  private final class Group {
    private final Row result = new Row();
    private final List<Fold.State> states =
        folds.values().stream().map(fold -> fold.start().get()).toList();

    Group(Row member) {
      keys.forEach(key -> result.set(key.index(), member.get(key.index())));
    }

    void add(Row row) {
      states.forEach(state -> state.add(row));
    }

    Row finish() {
      Iterator<Fold.State> state = states.iterator();
      folds.keySet().forEach(slot -> result.set(slot.index(), state.next().result()));
      return result;
    }
  }
}
