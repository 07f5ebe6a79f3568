package io.egret.block.extract;

import io.egret.block.Block;
import io.egret.block.column.FirstWords;
import io.egret.extract.Extractor;
import io.egret.extract.FieldValues;
import io.egret.extract.Pipeline;
import io.egret.extract.WordShape;
import io.egret.match.WorkLimit;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pipeline on one block: its extractor, the columns to feed it, and a slot for each field. */
final class Wiring {
  private final Block block;
  private final Extractor extractor;
  private final int[] slots;

  // The fast path, for the rows whose message has its format's usual shape.
  private final @Nullable FirstWords words;
  private final WordShape.Place[] places;

  private RowTexts @Nullable [] inputs;

  Wiring(Pipeline pipeline, List<String> fields, Block block, WorkLimit limit) throws IOException {
    this.block = block;
    this.extractor = Extractor.of(pipeline, fields, limit);
    this.slots = fields.stream().mapToInt(extractor::slotOf).toArray();
    Optional<WordShape> shape = pipeline.shapeFor(fields);
    this.words = shape.isPresent() ? block.firstWords(shape.get()) : null;
    this.places =
        shape.stream()
            .flatMap(usual -> fields.stream().map(usual.fields()::get))
            .toArray(WordShape.Place[]::new);
  }

  int slotOf(int field) {
    return slots[field];
  }

  FieldValues run(int row) throws IOException {
    FieldValues values = extractor.start();
    if (words != null && words.fits(row)) {
      for (int field = 0; field < slots.length; field++) {
        words.put(row, places[field], values, slots[field]);
      }
      return values;
    }
    if (inputs == null) {
      inputs = RowTexts.of(block, extractor.inputs());
    }
    for (int slot = 0; slot < inputs.length; slot++) {
      inputs[slot].putInto(values, slot, row);
    }
    extractor.run();
    return values;
  }
}
