package io.egret.store;

import static java.util.Objects.requireNonNull;

import io.egret.block.ExtractionRules;
import io.egret.block.batch.EventBatch;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.prune.ScanBounds;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.event.Event;
import io.egret.event.FieldType;
import io.egret.event.Layout;
import io.egret.eventsets.Cursor;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.Read;
import io.egret.query.Extraction;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.FieldCatalog.Route;
import io.egret.store.catalog.KnownSet;
import io.egret.store.catalog.Replicas;
import io.egret.store.catalog.StreamCatalog;
import io.egret.store.change.ChangeRunner;
import io.egret.store.client.AccessDenials;
import io.egret.store.client.Workers;
import io.egret.store.read.Arrivals;
import io.egret.store.read.LayoutChoice;
import io.egret.store.read.LayoutReader;
import io.egret.store.read.ReadContext;
import io.egret.store.read.Select;
import io.egret.store.read.SetScan;
import io.egret.store.schema.SchemaKeeper;
import io.egret.store.schema.SetSchema;
import io.egret.store.send.BlockUpgrade;
import io.egret.store.send.EventHeap;
import io.egret.store.send.ForcedPack;
import io.egret.store.write.BatchingWriter;
import io.egret.store.write.BulkTarget;
import io.egret.store.write.GroupCommit;
import io.egret.store.write.SetWriter;
import io.egret.store.write.StreamWriter;
import io.egret.table.LayoutTable;
import io.egret.table.ReadCost;
import io.egret.table.Run;
import io.egret.table.WriteRequest.Action;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The HBase implementation of {@link StoredSet}. It reads from the layouts that were complete when
 * it last read the set's definition.
 */
record HBaseSet(KnownSet set, SchemaKeeper keeper, GroupCommit groups, ReadContext context)
    implements StoredSet {
  @Override
  public String name() {
    return set.get().name().text();
  }

  @Override
  public String id() {
    return set.get().id();
  }

  @Override
  public EventSetOptions options() {
    return set.get().options();
  }

  @Override
  public SortedMap<String, FieldType> fields() throws IOException {
    return FieldCatalog.typesOf(keeper.catalog().read().fields());
  }

  @Override
  public void declareText(Set<String> fields) throws IOException {
    keeper
        .catalog()
        .register(
            fields.stream()
                .collect(Collectors.toMap(field -> field, field -> Set.of(ValueKind.TEXT))));
  }

  @Override
  public Set<String> storedFields() throws IOException {
    return AccessDenials.orElse(() -> keeper.catalog().read().fields().keySet(), Set.of());
  }

  @Override
  public SetSchema schema() throws IOException {
    // Sampling events for the schema does not count towards a query's read cost.
    return keeper.read(new HBaseSet(set, keeper, groups, ReadContext.plain())::select);
  }

  @Override
  public StoredSet extracting(Extraction extraction, Consumer<String> onWiderType) {
    return new HBaseSet(
        set,
        keeper,
        groups,
        context.extracting(
            extraction,
            misfits -> {
              keeper.widen(extraction, misfits);
              misfits.forEach(misfit -> onWiderType.accept(misfit.field()));
            }));
  }

  @Override
  public StoredSet withHint(@Nullable Layout hint, Runnable checkpoint) {
    Replicas replicas = set.get().replicas();
    if (hint != null && !replicas.complete().contains(hint)) {
      throw new IllegalArgumentException(
          "The layout %s of %s %s; it can be read in %s"
              .formatted(
                  hint,
                  name(),
                  replicas.filling().contains(hint) ? "is still being filled" : "does not exist",
                  replicas.complete()));
    }
    return new HBaseSet(set, keeper, groups, context.withHint(hint, checkpoint));
  }

  @Override
  public StreamWriter loadWriter() {
    return new BatchingWriter(sender(Route.LOAD), groups, BatchingWriter.OnConflict.SKIP);
  }

  @Override
  public StreamWriter overwritingWriter() {
    return new BatchingWriter(
        sender(Route.LOAD), groups, BatchingWriter.OnConflict.RESTORE_READING);
  }

  @Override
  public StreamWriter pointWriter() {
    return new BatchingWriter(sender(Route.LOAD), groups, BatchingWriter.OnConflict.OVERWRITE);
  }

  @Override
  public StreamWriter writer() {
    return new BatchingWriter(sender(Route.DIRECT), groups, BatchingWriter.OnConflict.SKIP);
  }

  @Override
  public Cursor<Event> read(Read read) throws IOException {
    // A program may keep its handle for longer than a layout lasts.
    set.refresh();
    ScanFilter filter =
        ScanFilter.during(read.times())
            .and(read.keys().map(ScanFilter::ofKeys).orElse(ScanFilter.ALL));
    return select(
        new Select(
            filter,
            null,
            read.isNewestFirst() ? ScanOrder.BACKWARD : ScanOrder.FORWARD,
            read.limit()));
  }

  @Override
  public Cursor<Event> select(Select select) throws IOException {
    return readerOf(layoutFor(select.filter(), select.order())).select(select);
  }

  @Override
  public SetScan scan(ScanFilter filter, ScanOrder order) {
    return readerOf(layoutFor(filter, order)).scan(filter, order);
  }

  @Override
  public LayoutChoice layoutFor(ScanFilter filter, ScanOrder order) {
    return LayoutChoice.of(
        set.get().replicas(), context.hint(), ScanBounds.of(filter, keyColumn()), order);
  }

  @Override
  public String keyColumn() {
    return set.get().keyColumn();
  }

  @Override
  public ReadCost readCost() {
    return requireNonNull(context.cost().get());
  }

  @Override
  public BulkTarget bulkTarget() {
    return new BulkTarget(set, keeper);
  }

  @Override
  public Arrivals watch() throws IOException {
    // Writes reach the layouts in order, so an event in the last one is in all of them.
    List<Layout> complete = set.get().replicas().complete();
    return Arrivals.watch(
        set.connection(), set.get().table(complete.get(complete.size() - 1)).name());
  }

  @Override
  public StreamCatalog streams() {
    return new StreamCatalog(set.connection(), set.get().name());
  }

  @Override
  public long change(Set<String> columns, AccessDenials.Call<Cursor<EventBatch>> changes)
      throws IOException {
    return new ChangeRunner(sender(Route.DIRECT)).run(columns, changes, context.checkpoint());
  }

  @Override
  public Workers workers() {
    return set.workers();
  }

  @Override
  public SetAdmin admin() {
    return new SetAdmin(sender(Route.DIRECT));
  }

  @Override
  public long removeStream(long stream) throws IOException {
    // A DELETE that had read these events would miss them under the identities that they get next.
    return new ChangeRunner(sender(Route.LOAD))
        .betweenStatements(
            () -> {
              try (Cursor<Event> events = identitiesIn(stream, Run.Kind.EVENTS)) {
                return EventHeap.sumOverBatches(
                    events, batch -> sender(Route.LOAD).send(Action.REMOVE, batch));
              }
            });
  }

  @Override
  public List<Long> deletedSeqs(long stream) throws IOException {
    List<Long> seqs = new ArrayList<>();
    try (Cursor<Event> tombstones = identitiesIn(stream, Run.Kind.TOMBSTONES)) {
      for (Event tombstone = tombstones.next(); tombstone != null; tombstone = tombstones.next()) {
        seqs.add(tombstone.id().seq());
      }
    }
    return seqs;
  }

  @Override
  public void forgetDeletions(long stream) throws IOException {
    try (Cursor<Event> tombstones = identitiesIn(stream, Run.Kind.TOMBSTONES)) {
      EventHeap.sumOverBatches(
          tombstones, batch -> sender(Route.LOAD).send(Action.REMOVE_TOMBSTONES, batch));
    }
  }

  @Override
  public void pack() throws IOException {
    ExtractionRules rules = keeper.currentPipelines().rules();
    for (LayoutTable table : set.refresh().writtenTables()) {
      // First, since a rewritten block that is not full gives the packer work.
      BlockUpgrade.run(set.connection(), table, rules);
      ForcedPack.run(set.connection(), table);
    }
  }

  private Cursor<Event> identitiesIn(long stream, Run.Kind kind) throws IOException {
    ScanFilter ofStream = ScanFilter.in(ScanColumn.STREAM, List.of(stream));
    return LayoutReader.forMaintenance(set, set.refresh().primary())
        .of(kind)
        .select(new Select(ofStream, Set.of(), ScanOrder.ANY, Long.MAX_VALUE));
  }

  private LayoutReader readerOf(LayoutChoice choice) {
    return new LayoutReader(set, set.get().table(choice.layout()), set.get().keyColumn(), context);
  }

  private SetWriter sender(Route route) {
    return new SetWriter(set, keeper, route);
  }
}
