package io.egret.store;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.egret.eventsets.EventSetExistsException;
import io.egret.eventsets.EventSetOptions;
import io.egret.extract.Pipeline;
import io.egret.store.catalog.CatalogFamily;
import io.egret.store.catalog.CatalogReads;
import io.egret.store.catalog.DatatypeCatalog;
import io.egret.store.catalog.Datatypes;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.KnownSet;
import io.egret.store.catalog.SetCatalog;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.catalog.SetName;
import io.egret.store.client.Workers;
import io.egret.store.policy.Retention;
import io.egret.store.read.ReadContext;
import io.egret.store.retention.ArchiveFolders;
import io.egret.store.schema.Samples;
import io.egret.store.schema.SchemaKeeper;
import io.egret.store.write.GroupCommit;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;

/** The HBase implementation of {@link Store}, on one connection. */
final class HBaseStore implements Store {
  private final Connection connection;
  private final boolean ownsConnection;
  private final SetCatalog catalog;
  private final Workers workers;
  private final DatatypeCatalog datatypes;
  private final CatalogCache catalogCache;
  private final Cache<String, StoredSet> recent =
      CacheBuilder.newBuilder().expireAfterWrite(1, TimeUnit.SECONDS).build();
  private final GroupCommit groups = new GroupCommit(Duration.ofSeconds(1));
  private final Map<SetName, Observations> observations = new ConcurrentHashMap<>();

  /** What this connection has learnt of a set by reading it, and the catalog does not hold. */
  private record Observations(
      String setId,
      ConcurrentMap<Pipeline, FieldCatalog.Sample> unsavedSamples,
      AtomicReference<@Nullable BitSet> emptySalts) {}

  HBaseStore(Connection connection, boolean ownsConnection) throws IOException {
    this.workers = new Workers();
    this.connection = connection;
    this.ownsConnection = ownsConnection;
    this.catalog = new SetCatalog(connection);
    this.datatypes = new DatatypeCatalog(connection);
    this.catalogCache = new CatalogCache(this, CatalogCache.MAX_WEIGHT);
  }

  @Override
  public StoredSet create(String name, EventSetOptions options) throws IOException {
    SetName setName = new SetName(name);
    SetCatalog.Opened opened = open(setName, options);
    if (!opened.created() || isMain(setName)) {
      throw new EventSetExistsException(setName.text());
    }
    return handleOf(opened.definition());
  }

  @Override
  public StoredSet openOrCreate(String name, EventSetOptions options) throws IOException {
    return handleOf(open(new SetName(name), options).definition());
  }

  @Override
  public Optional<StoredSet> find(String name) throws IOException {
    return SetName.isValid(name)
        ? definitionOf(new SetName(name)).map(this::handleOf)
        : Optional.empty();
  }

  @Override
  public Optional<StoredSet> findRecent(String name) throws IOException {
    StoredSet known = recent.getIfPresent(name);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<StoredSet> found = find(name);
    found.ifPresent(set -> recent.put(name, set));
    return found;
  }

  @Override
  public List<String> list() throws IOException {
    Stream<String> unused = catalog.hasTables(new SetName(MAIN)) ? Stream.of() : Stream.of(MAIN);
    return Stream.concat(unused, sets().stream().map(StoredSet::name)).distinct().sorted().toList();
  }

  @Override
  public List<StoredSet> sets() throws IOException {
    return catalog.list().stream().map(this::handleOf).toList();
  }

  @Override
  public boolean drop(String name) throws IOException {
    if (!SetName.isValid(name)) {
      return false;
    }
    SetName setName = new SetName(name);
    recent.invalidateAll();
    observations.remove(setName);
    return catalog.drop(setName) || isMain(setName);
  }

  @Override
  public Datatypes datatypes() {
    return datatypes;
  }

  @Override
  public CatalogCache catalogCache() {
    return catalogCache;
  }

  @Override
  public Workers workers() {
    return workers;
  }

  @Override
  public Connection connection() {
    return connection;
  }

  @Override
  public void close() throws IOException {
    workers.close();
    if (ownsConnection) {
      connection.close();
    }
  }

  Optional<SetDefinition> definitionOf(SetName name) throws IOException {
    return isMain(name)
        ? Optional.of(open(name, EventSetOptions.DEFAULT).definition())
        : catalog.find(name);
  }

  /** Makes no RPC. */
  StoredSet handleOf(SetDefinition definition) {
    return handleOf(definition, null);
  }

  /** A handle that notes which rows of the catalog its schema is made from. */
  StoredSet handleOf(SetDefinition definition, @Nullable CatalogReads reads) {
    KnownSet set = new KnownSet(connection, workers, definition);
    FieldCatalog fields =
        new FieldCatalog(
            set.textTable(CatalogFamily.FIELDS).notedIn(reads), set.textTable(CatalogFamily.WORK));
    Samples samples = new Samples(fields, unsavedSamplesOf(definition));
    return new HBaseSet(
        set,
        new SchemaKeeper(fields, samples, datatypes.notedIn(reads)),
        groups,
        ReadContext.remembering(observationsOf(definition).emptySalts()));
  }

  ConcurrentMap<Pipeline, FieldCatalog.Sample> unsavedSamplesOf(SetDefinition definition) {
    return observationsOf(definition).unsavedSamples();
  }

  /** A set that has taken the name of a dropped one starts afresh. */
  private Observations observationsOf(SetDefinition set) {
    return observations.compute(
        set.name(),
        (name, known) ->
            known != null && known.setId().equals(set.id())
                ? known
                : new Observations(set.id(), new ConcurrentHashMap<>(), new AtomicReference<>()));
  }

  // main gets its tables on first use, always with the default options.
  private SetCatalog.Opened open(SetName name, EventSetOptions options) throws IOException {
    if (Retention.of(options.toMap()).archive() != null && catalog.find(name).isEmpty()) {
      new ArchiveFolders(connection).approve(name, options);
    }
    return catalog.openOrCreate(name, isMain(name) ? EventSetOptions.DEFAULT : options);
  }

  private static boolean isMain(SetName name) {
    return name.text().equals(MAIN);
  }
}
