package io.egret.store.catalog;

import io.egret.eventsets.EventSetOptions;
import java.util.HashMap;
import java.io.IOException;
import io.egret.event.Layout;
import io.egret.table.LayoutTable;
import java.util.List;
import java.util.Map;
import io.egret.event.Reserved;
import io.egret.rowkey.RowKeys;
import io.egret.table.SetVersion;
import java.util.UUID;
import static java.util.Objects.requireNonNull;

/**
 * What a set is.
 *
 * @param id tells it from any other set that has had its name
 * @param options with the layouts that are wanted, which the replicas become in the end
 */
public record SetDefinition(SetName name, String id, State state, EventSetOptions options, Replicas replicas) {
  private static final String VERSION = "1";

  /** Recorded before the tables change, so that whoever comes next can finish the job. */
  public enum State {
    CREATING,
    READY,
    /** In use, while layouts are added, mended or dropped. */
    ALTERING,
    DROPPING
  }

  static SetDefinition fresh(SetName name, EventSetOptions options) {
    return new SetDefinition(name, UUID.randomUUID().toString(), State.CREATING, options, new Replicas(0, options.layouts(), List.of()));
  }

  static SetDefinition parse(SetName name, String text) throws IOException {
    Map<String, String> values = new HashMap<>(Json.toMap(text));
    if (!VERSION.equals(values.remove("version"))) {
      throw new IOException("The EventSet " + name + " was made by a newer version of Egret");
    }
    String id = requireNonNull(values.remove("id"));
    State state = State.valueOf(requireNonNull(values.remove("state")));
    Replicas replicas = Replicas.takeFrom(values);
    return new SetDefinition(name, id, state, EventSetOptions.DEFAULT.with(values), replicas);
  }

  public LayoutTable table(Layout layout) {
    return new LayoutTable(
        name.layoutTable(layout), new SetVersion(id, replicas.epoch()), new RowKeys(layout, options.partition(), options.saltBuckets()));
  }

  public LayoutTable truth() {
    return table(replicas.complete().get(0));
  }

  /** The tables that a change goes to, the truth first. */
  public List<LayoutTable> writtenTables() {
    return replicas.written().stream().map(this::table).toList();
  }

  /** A column whose text is the key. */
  public String keyColumn() {
    return options.keyFields().size() == 1 ? options.keyFields().get(0) : Reserved.KEY;
  }

  public SetDefinition in(State newState) {
    return new SetDefinition(name, id, newState, options, replicas);
  }

  public SetDefinition with(EventSetOptions newOptions) {
    return new SetDefinition(name, id, state, newOptions, replicas);
  }

  /** While it is altered, with these layouts complete and the other wanted ones filling. */
  public SetDefinition withComplete(List<Layout> complete) {
    return new SetDefinition(name, id, State.ALTERING, options, replicas.next(complete, options.layouts()));
  }

  boolean exists() {
    return state == State.READY || state == State.ALTERING;
  }

  String toText() throws IOException {
    Map<String, String> values = new HashMap<>(options.toMap());
    values.putAll(replicas.toMap());
    values.putAll(Map.of("version", VERSION, "id", id, "state", state.name()));
    return Json.of(values);
  }
}
