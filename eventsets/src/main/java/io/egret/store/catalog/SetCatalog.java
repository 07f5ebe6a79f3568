package io.egret.store.catalog;

import io.egret.eventsets.EventSetOptions;
import io.egret.store.catalog.SetDefinition.State;
import io.egret.table.LayoutTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotEnabledException;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;

/**
 * Creates, finds and drops sets.
 *
 * <p>Each set has a catalog table of its own, so HBase's grants on a set's tables cover its field
 * names too. Creating and dropping take several steps, each safe to repeat; a set that a crash left
 * between two of them does not exist, and the next create or drop of its name finishes the job.
 */
public final class SetCatalog {
  private static final String ROW = "set";
  private static final String COLUMN = "definition";

  /** A set, and whether the call that returns it brought it about. */
  public record Opened(SetDefinition definition, boolean created) {}

  private final Connection connection;
  private final Tables tables;
  private final PhoenixTables phoenix;

  public SetCatalog(Connection connection) {
    this.connection = connection;
    this.tables = new Tables(connection);
    this.phoenix = new PhoenixTables(connection.getConfiguration());
  }

  public Optional<SetDefinition> find(SetName name) throws IOException {
    try {
      return read(name).filter(set -> set.state() == State.READY);
    } catch (TableNotEnabledException beingDropped) {
      return Optional.empty();
    }
  }

  public List<SetName> list() throws IOException {
    List<SetName> names = new ArrayList<>();
    try (Admin admin = connection.getAdmin()) {
      for (TableName table : admin.listTableNames(SetName.CATALOG_TABLES)) {
        Optional<SetName> name = SetName.ofCatalogTable(table);
        if (name.isPresent() && find(name.get()).isPresent()) {
          names.add(name.get());
        }
      }
    }
    return names;
  }

  public Opened openOrCreate(SetName name, EventSetOptions options) throws IOException {
    Optional<SetDefinition> ready = find(name);
    if (ready.isPresent()) {
      return new Opened(ready.get(), false);
    }
    if (isHalfDropped(name)) {
      drop(name);
    }
    SetDefinition mine = SetDefinition.fresh(name, options);
    tableOf(name).createIfMissing();
    tableOf(name).swap(ROW, COLUMN, null, mine.toText());
    SetDefinition winner =
        read(name).orElseThrow(() -> new IOException(name + " was dropped while being created"));
    if (winner.state() == State.CREATING) {
      createTables(winner);
      advance(winner, State.READY);
    }
    return new Opened(winner.in(State.READY), winner.id().equals(mine.id()));
  }

  public boolean drop(SetName name) throws IOException {
    Optional<SetDefinition> set =
        tables.isDisabled(name.catalogTable()) ? Optional.empty() : read(name);
    if (set.isPresent()) {
      advance(set.get(), State.DROPPING);
      phoenix.forget(set.get().layoutTable());
      tables.deleteIfPresent(set.get().layoutTable().name());
    }
    tables.deleteIfPresent(name.catalogTable());
    return set.filter(found -> found.state() == State.READY).isPresent();
  }

  private boolean isHalfDropped(SetName name) throws IOException {
    return tables.isDisabled(name.catalogTable())
        || read(name).filter(set -> set.state() == State.DROPPING).isPresent();
  }

  private Optional<SetDefinition> read(SetName name) throws IOException {
    Optional<String> text = tableOf(name).cell(ROW, COLUMN);
    return text.isEmpty() ? Optional.empty() : Optional.of(SetDefinition.parse(name, text.get()));
  }

  private void advance(SetDefinition set, State state) throws IOException {
    tableOf(set.name()).swap(ROW, COLUMN, set.toText(), set.in(state).toText());
  }

  private void createTables(SetDefinition set) throws IOException {
    LayoutTable table = set.layoutTable();
    // One that an earlier try made has this set's options, since they were recorded first.
    tables.createIfMissing(table.descriptor(), table.rowKeys().splitPoints());
    phoenix.declare(table);
  }

  private TextTable tableOf(SetName name) {
    return new TextTable(connection, name.catalogTable());
  }
}
