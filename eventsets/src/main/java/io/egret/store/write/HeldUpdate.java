package io.egret.store.write;

import static java.util.Objects.requireNonNull;

import io.egret.block.Block;
import io.egret.block.BlockHeader;
import io.egret.block.EncodedBlock;
import io.egret.block.PartName;
import io.egret.event.Event;
import io.egret.event.Reserved;
import io.egret.eventsets.Cursor;
import io.egret.rowkey.RowKeys;
import io.egret.store.Workers;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.KnownSet;
import io.egret.store.read.SpillFile;
import io.egret.store.replica.Reach;
import io.egret.store.replica.Replicator;
import io.egret.store.schema.SchemaKeeper;
import io.egret.table.LayoutTable;
import io.egret.table.WriteRequest;
import io.egret.table.WriteRequest.Action;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.hbase.client.Append;

/**
 * An update that changes nothing until it has all its values. They wait in a temporary file, as the
 * blocks that the first layout will be sent.
 */
public final class HeldUpdate {
  private final KnownSet set;
  private final SchemaKeeper schema;
  private final Set<String> columns;
  private final SpillFile file;
  private final RowKeys rowKeys;
  private final Map<String, Set<ValueKind>> kinds = new HashMap<>();

  private HeldUpdate(KnownSet set, SchemaKeeper schema, Set<String> columns, SpillFile file) {
    this.set = set;
    this.schema = schema;
    this.columns = columns;
    this.file = file;
    this.rowKeys = set.get().truth().rowKeys();
  }

  /** Gives stored events these values of the columns, and counts them. Each may come only once. */
  public static long run(
      KnownSet set, SchemaKeeper schema, Cursor<Event> values, Set<String> columns)
      throws IOException {
    try (SpillFile file = SpillFile.create()) {
      HeldUpdate update = new HeldUpdate(set, schema, columns, file);
      return update.send(update.hold(values));
    }
  }

  /** Encodes one batch while it reads the next. Returns how many there are. */
  private int hold(Cursor<Event> values) throws IOException {
    int batches = 0;
    for (List<Event> next = EventHeap.take(values, EventHeap.BATCH_BYTES);
        !next.isEmpty();
        batches++) {
      List<Event> batch = next;
      Future<List<byte[]>> encoding = Workers.start(() -> encode(batch));
      next = EventHeap.take(values, EventHeap.BATCH_BYTES);
      file.add(Workers.await(encoding));
    }
    return batches;
  }

  private long send(int batches) throws IOException {
    schema.catalog().register(kinds);
    // Intents that overlap would make each batch compare the layouts.
    int atOnce = set.get().replicas().written().size() == 1 ? 2 : 1;
    AtomicLong count = new AtomicLong();
    Workers.forEach(
        Collections.nCopies(batches, file),
        atOnce,
        held -> count.addAndGet(sendBatch(decode(requireNonNull(held.next())))));
    return count.get();
  }

  private long sendBatch(List<EncodedBlock> blocks) throws IOException {
    if (columns.contains(Reserved.DATATYPE)) {
      schema.observe(eventsOf(blocks), FieldCatalog.Route.DIRECT);
    }
    return new Replicator(set, schema.catalog())
        .apply(() -> Reach.of(eventsOf(blocks)), table -> sendTo(table, blocks));
  }

  private long sendTo(LayoutTable table, List<EncodedBlock> blocks) throws IOException {
    if (!table.rowKeys().equals(rowKeys)) {
      return new BlockSender(set.connection(), table, schema.catalog())
          .send(Action.UPDATE, eventsOf(blocks), columns);
    }
    List<Append> requests = new ArrayList<>();
    for (EncodedBlock block : blocks) {
      requests.add(WriteRequest.of(table, Action.UPDATE, block, columns));
    }
    return GuardCalls.sendBySalt(set.connection(), table, requests, GuardCalls.MAX_REQUESTS);
  }

  /** Each block's header, followed by its parts. */
  private List<byte[]> encode(List<Event> batch) {
    List<byte[]> pieces = new ArrayList<>();
    for (List<Event> span : SpanBatches.bySpan(rowKeys, batch).values()) {
      for (EncodedBlock block : SpanBatches.blocksOf(rowKeys, span, false, kinds)) {
        pieces.add(block.header().toBytes());
        block.header().parts().forEach(part -> pieces.add(requireNonNull(block.parts().get(part))));
      }
    }
    return pieces;
  }

  private static List<EncodedBlock> decode(List<byte[]> pieces) throws IOException {
    List<EncodedBlock> blocks = new ArrayList<>();
    for (Iterator<byte[]> piece = pieces.iterator(); piece.hasNext(); ) {
      BlockHeader header = BlockHeader.decode(piece.next());
      Map<PartName, byte[]> parts = new HashMap<>();
      header.parts().forEach(part -> parts.put(part, piece.next()));
      blocks.add(new EncodedBlock(header, parts));
    }
    return blocks;
  }

  private static List<Event> eventsOf(List<EncodedBlock> blocks) throws IOException {
    List<Event> events = new ArrayList<>();
    for (EncodedBlock block : blocks) {
      events.addAll(Block.of(block).events());
    }
    return events;
  }
}
