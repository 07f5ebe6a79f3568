package io.egret.store.catalog;

import java.util.Comparator;
import io.egret.store.Denials;
import io.egret.table.Fence;
import io.egret.event.Layout;
import org.apache.hadoop.hbase.client.TableDescriptor;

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
      return read(name).filter(SetDefinition::exists);
    } catch (TableNotEnabledException beingDropped) {
      return Optional.empty();
    }
  }

  /** The sets that the user may read. */
  public List<SetDefinition> list() throws IOException {
    List<SetDefinition> sets = new ArrayList<>();
    try (Admin admin = connection.getAdmin()) {
      for (TableName table : admin.listTableNames(SetName.CATALOG_TABLES)) {
        Optional<SetName> name = SetName.ofCatalogTable(table);
        if (name.isPresent()) {
          Denials.orElse(() -> findReadable(name.get()), Optional.<SetDefinition>empty()).ifPresent(sets::add);
        }
      }
    }
    sets.sort(Comparator.comparing(set -> set.name().text()));
    return sets;
  }

  /** Needs no permission. */
  public boolean hasTables(SetName name) throws IOException {
    return tables.exists(name.catalogTable());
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
      // A table that an earlier try made has this set's options, since they were recorded first.
      for (LayoutTable table : winner.writtenTables()) {
        createLayout(table, new Fence(0, 0));
        phoenix.declare(table);
      }
      swap(winner, winner.in(State.READY));
    }
    return new Opened(winner.in(State.READY), winner.id().equals(mine.id()));
  }

  public boolean drop(SetName name) throws IOException {
    Optional<SetDefinition> set =
        tables.isDisabled(name.catalogTable()) ? Optional.empty() : read(name);
    if (set.isPresent()) {
      if (!swap(set.get(), set.get().in(State.DROPPING))) {
        return drop(name);
      }
      for (Layout layout : Layout.values()) {
        dropLayout(set.get().table(layout));
      }
    }
    tables.deleteIfPresent(name.catalogTable());
    return set.filter(SetDefinition::exists).isPresent();
  }

  public void createLayout(LayoutTable table, Fence fence) throws IOException {
    TableDescriptor descriptor = table.descriptor(new ClusterCatalog(connection).serverJar());
    tables.createIfMissing(fence.setOn(descriptor), table.rowKeys().splitPoints());
  }

  public void dropLayout(LayoutTable table) throws IOException {
    if (tables.exists(table.name())) {
      phoenix.forget(table);
      tables.deleteIfPresent(table.name());
    }
  }

  boolean swap(SetDefinition before, SetDefinition after) throws IOException {
    return tableOf(before.name()).swap(ROW, COLUMN, before.toText(), after.toText());
  }

  private Optional<SetDefinition> findReadable(SetName name) throws IOException {
    Optional<SetDefinition> set = find(name);
    if (set.isPresent()) {
      // A writer may see the definition, but only a reader this section.
      new TextTable(connection, name.catalogTable(), Section.FIELDS).cell(ROW, COLUMN);
    }
    return set;
  }

  private boolean isHalfDropped(SetName name) throws IOException {
    return tables.isDisabled(name.catalogTable())
        || read(name).filter(set -> set.state() == State.DROPPING).isPresent();
  }

  private Optional<SetDefinition> read(SetName name) throws IOException {
    Optional<String> text = tableOf(name).cell(ROW, COLUMN);
    return text.isEmpty() ? Optional.empty() : Optional.of(SetDefinition.parse(name, text.get()));
  }

  private TextTable tableOf(SetName name) {
    return new TextTable(connection, name.catalogTable(), Section.DEFINITION);
  }
}
