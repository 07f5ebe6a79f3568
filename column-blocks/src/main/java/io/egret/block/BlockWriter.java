package io.egret.block;

import io.egret.block.batch.EventBatch;
import io.egret.block.encoding.BlockLimits;
import io.egret.event.Event;
import io.egret.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts sorted events into blocks, and encodes those. Thread-safe. */
public final class BlockWriter {
  private final FieldExtractor extractor;

  /** A writer that also stores the fields that these rules find. */
  public BlockWriter(ExtractionRules rules) {
    this.extractor = new FieldExtractor(rules, BlockLimits.MAX_EXTRACTION_TIME);
  }

  /**
   * Encodes the rows between two {@link #cuts} as a block.
   *
   * @param isFull whether the packer is to leave it as it is, however small
   * @param fieldKinds is told which kinds of value each stored field held
   */
  public EncodedBlock encode(
      EventBatch batch, int[] rows, boolean isFull, BiConsumer<String, Set<ValueKind>> fieldKinds) {
    return new BlockEncoder(EventColumns.of(batch, rows), extractor, fieldKinds).encode(isFull);
  }

  /**
   * Where each block starts, and then where the last one ends.
   *
   * @param rawBytes gives the size of the event at each position from {@code from} up to {@code to}
   */
  public static int[] cuts(int from, int to, IntUnaryOperator rawBytes) {
    IntStream.Builder cuts = IntStream.builder();
    long bytes = 0;
    for (int at = from, start = from; at < to; at++) {
      int ofEvent = rawBytes.applyAsInt(at);
      if (at == from
          || at - start == BlockLimits.MAX_EVENTS
          || bytes + ofEvent > BlockLimits.TARGET_RAW_BYTES) {
        cuts.add(at);
        start = at;
        bytes = 0;
      }
      bytes += ofEvent;
    }
    return cuts.add(to).build().toArray();
  }

  /**
   * Encodes events as consecutive blocks, each full but the last.
   *
   * @param sorted with distinct identities, within {@link io.egret.event.EventLimits}, and in one
   *     {@link io.egret.event.Layout#order}
   */
  public static List<EncodedBlock> encode(List<Event> sorted) {
    return encode(sorted, ExtractionRules.NONE);
  }

  /** Also stores the fields that these rules find in the events. */
  public static List<EncodedBlock> encode(List<Event> sorted, ExtractionRules rules) {
    return encode(
        sorted, new FieldExtractor(rules, BlockLimits.MAX_EXTRACTION_TIME), (field, kinds) -> {});
  }

  static List<EncodedBlock> encode(
      List<Event> sorted, FieldExtractor extractor, BiConsumer<String, Set<ValueKind>> fieldKinds) {
    List<EncodedBlock> blocks = new ArrayList<>();
    int[] cuts = cuts(0, sorted.size(), at -> rawBytes(sorted.get(at)));
    for (int next = 1; next < cuts.length; next++) {
      EventColumns columns = EventColumns.of(sorted.subList(cuts[next - 1], cuts[next]));
      blocks.add(new BlockEncoder(columns, extractor, fieldKinds).encode(next < cuts.length - 1));
    }
    return blocks;
  }

  /** About how large an event is uncompressed: its characters, and a little for each value. */
  public static int rawBytes(Event event) {
    int bytes =
        BlockLimits.RAW_BYTES_PER_EVENT
            + rawBytes(event.key())
            + rawBytes(event.message())
            + rawBytes(event.host())
            + rawBytes(event.source())
            + rawBytes(event.datatype());
    for (Map.Entry<String, String> field : event.fields().entrySet()) {
      bytes += field.getKey().length() + rawBytes(field.getValue());
    }
    return bytes;
  }

  private static int rawBytes(@Nullable String value) {
    return value == null || value.isEmpty() ? 0 : BlockLimits.RAW_BYTES_PER_VALUE + value.length();
  }
}
