package io.egret.block;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.block.column.Column;
import io.egret.block.column.TextVector;
import io.egret.block.column.TextsBuilder;
import io.egret.block.column.ValueVector;
import io.egret.block.encoding.BlockLimits;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.part.PartName;
import io.egret.block.template.MessageIndexer;
import io.egret.block.template.TemplateReader;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.event.Reserved;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Hostile bytes in what version 2 adds: extracted columns, slots and templates. */
class TemplateCorruptionTest {
  private static final List<Event> FEW_LINES = StoredFormatTest.logLines().subList(0, 3);

  @Test
  void hostileBytesWithRightChecksumsThrowNothingUnchecked() throws IOException {
    EncodedBlock block = StoredFormatTest.encodeUpdatedLogLines();
    Damage.Reader header = bytes -> use(new EncodedBlock(Damage.reseal(bytes), block.parts()));
    int refusals = Damage.countRefusals(block.header().toBytes(), 3_000, 1, header);
    for (PartName name : block.header().parts()) {
      Damage.Reader part = bytes -> use(Damage.resealed(block, name, bytes));
      refusals += Damage.countRefusals(block.parts().get(name), 60, 1, part);
    }

    assertThat(refusals).isGreaterThan(1_000);
  }

  @Test
  void verifyRefusesABlockThatLacksAnyOfItsParts() throws IOException {
    EncodedBlock block = StoredFormatTest.encodeUpdatedLogLines();
    for (PartName name : block.parts().keySet()) {
      Map<PartName, byte[]> others = new HashMap<>(block.parts());
      others.remove(name);

      assertThatThrownBy(
              () -> Block.of(new EncodedBlock(block.header(), others)).verify(Layout.KT.order()))
          .hasMessageContaining(name.qualifier() + " is missing");
    }
  }

  @Test
  void aTemplateMustFitItsRowAndStayWithinAPart() {
    Column large = new Column(ValueVector.constant("x".repeat(1 << 20), 1));

    assertRefused("\u00FEc\1", large, "unknown placeholder");
    assertRefused("\u00FEz\0", large, "unknown placeholder");
    assertRefused("\u00FEf\7", large, "unknown placeholder");
    assertRefused("\u00FEc\0", Column.absent(1), "its row lacks");
    assertRefused("\u00FEc\0".repeat(5_000), large, "too long");
  }

  @Test
  void slotsThatRepeatOneLargeColumnAreNotAllIndexed() {
    Column large = new Column(ValueVector.constant("1".repeat(8 << 20), 1));
    TemplateReader reader =
        new TemplateReader(
            new Column(TextVector.plain(List.of("a"))),
            Collections.nCopies(BlockLimits.MAX_SLOTS, large),
            new long[1]);

    assertThatThrownBy(() -> MessageIndexer.index(reader))
        .isInstanceOf(CorruptBlockException.class);
  }

  private static void assertRefused(String template, Column slot, String reason) {
    TextsBuilder texts = new TextsBuilder();
    texts.add(template.getBytes(ISO_8859_1), 0, template.length());
    Column templates = new Column(TextVector.plain(texts.build()));

    assertThatThrownBy(() -> new TemplateReader(templates, List.of(slot), new long[1]).readAll())
        .isInstanceOf(CorruptBlockException.class)
        .hasMessageContaining(reason);
  }

  private static void use(EncodedBlock encoded) throws IOException {
    Block block = Block.of(encoded);
    if (block.computes(Reserved.MESSAGE)) {
      assertThat(block.indexMessages().rowsWith("get").length())
          .isLessThanOrEqualTo(block.header().count());
    }
    ExtractedFields extracted = block.header().extracted();
    assertThat(block.events()).hasSize(block.header().count());
    for (String field : extracted.names()) {
      assertThat(TestBlocks.valuesOf(block.withExtracted(Set.of(field), Map.of()), field))
          .isNotEmpty();
      assertThat(extracted.rules().steps().keySet()).containsAll(extracted.kindsOf(field).keySet());
    }
    // The packer runs whatever rules a block carries.
    assertThat(BlockWriter.encode(FEW_LINES, extracted.rules())).hasSize(1);
  }
}
