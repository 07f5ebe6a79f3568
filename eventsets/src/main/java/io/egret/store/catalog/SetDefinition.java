package io.egret.store.catalog;

import io.egret.eventsets.EventSetOptions;
import io.egret.rowkey.RowKeys;
import io.egret.table.LayoutTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * What a set is.
 *
 * @param id tells it from any other set that has had its name
 */
public record SetDefinition(SetName name, String id, State state, EventSetOptions options) {
  private static final String VERSION = "1";

  /** Recorded before the tables change, so that whoever comes next can finish the job. */
  public enum State {
    CREATING,
    READY,
    DROPPING
  }

  static SetDefinition fresh(SetName name, EventSetOptions options) {
    return new SetDefinition(name, UUID.randomUUID().toString(), State.CREATING, options);
  }

  static SetDefinition parse(SetName name, String text) throws IOException {
    Map<String, String> values = new HashMap<>(Json.toMap(text));
    if (!VERSION.equals(values.remove("version"))) {
      throw new IOException("The EventSet " + name + " was made by a newer version of Egret");
    }
    String id = Objects.requireNonNull(values.remove("id"));
    State state = State.valueOf(Objects.requireNonNull(values.remove("state")));
    return new SetDefinition(name, id, state, EventSetOptions.parse(values));
  }

  public LayoutTable layoutTable() {
    RowKeys rowKeys =
        new RowKeys(options.layouts().get(0), options.partition(), options.saltBuckets());
    return new LayoutTable(name.layoutTable(rowKeys.layout()), id, rowKeys);
  }

  SetDefinition in(State newState) {
    return new SetDefinition(name, id, newState, options);
  }

  String toText() throws IOException {
    Map<String, String> values = new HashMap<>(options.toMap());
    values.putAll(Map.of("version", VERSION, "id", id, "state", state.name()));
    return Json.of(values);
  }
}
