package io.egret.store;

import io.egret.eventsets.EventSetExistsException;
import io.egret.eventsets.EventSetOptions;
import io.egret.store.catalog.DatatypeCatalog;
import io.egret.store.catalog.SetCatalog;
import io.egret.store.catalog.SetName;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Connection;

/** The sets of the cluster behind one HBase connection. */
final class HBaseStore implements Store {
  private final Connection connection;
  private final boolean ownsConnection;
  private final SetCatalog catalog;

  HBaseStore(Connection connection, boolean ownsConnection) {
    this.connection = connection;
    this.ownsConnection = ownsConnection;
    this.catalog = new SetCatalog(connection);
  }

  @Override
  public StoredSet create(String name, EventSetOptions options) throws IOException {
    SetName setName = new SetName(name);
    SetCatalog.Opened opened = open(setName, options);
    if (!opened.created() || isMain(setName)) {
      throw new EventSetExistsException(setName.text());
    }
    return new HBaseSet(connection, opened.definition());
  }

  @Override
  public StoredSet openOrCreate(String name, EventSetOptions options) throws IOException {
    return new HBaseSet(connection, open(new SetName(name), options).definition());
  }

  @Override
  public Optional<StoredSet> find(String name) throws IOException {
    if (!SetName.isValid(name)) {
      return Optional.empty();
    }
    SetName setName = new SetName(name);
    return isMain(setName)
        ? Optional.of(openOrCreate(name, EventSetOptions.DEFAULT))
        : catalog.find(setName).map(definition -> new HBaseSet(connection, definition));
  }

  @Override
  public List<String> list() throws IOException {
    return Stream.concat(Stream.of(MAIN), catalog.list().stream().map(SetName::text))
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public boolean drop(String name) throws IOException {
    return SetName.isValid(name) && (catalog.drop(new SetName(name)) || isMain(new SetName(name)));
  }

  @Override
  public Datatypes datatypes() {
    return new DatatypeCatalog(connection);
  }

  @Override
  public void close() throws IOException {
    if (ownsConnection) {
      connection.close();
    }
  }

  // main gets its tables on first use, always with the default options.
  private SetCatalog.Opened open(SetName name, EventSetOptions options) throws IOException {
    return catalog.openOrCreate(name, isMain(name) ? EventSetOptions.DEFAULT : options);
  }

  private static boolean isMain(SetName name) {
    return name.text().equals(MAIN);
  }
}
