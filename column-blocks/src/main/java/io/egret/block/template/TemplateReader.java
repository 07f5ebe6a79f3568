package io.egret.block.template;

import io.egret.block.column.Column;
import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.block.column.TextsBuilder;
import io.egret.block.encoding.BlockLimits;
import io.egret.block.encoding.CorruptBlockException;
import io.egret.block.encoding.CorruptionChecks;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rebuilds the texts of a column from its templates. For one thread. */
public final class TemplateReader {
  /** The room that is first set aside for a placeholder's text. */
  private static final int USUAL_VALUE_BYTES = 12;

  final Column column;
  final Column[] slots;

  private final TextVector codedTemplates;
  private final long[] times;
  private final TimeText timeText = new TimeText();

  /** Each entry of the dictionary is parsed when a row first needs it. */
  private final @Nullable Template[] templates;

  /** Takes the column of templates, the column of each slot, and the time of each row. */
  public TemplateReader(Column column, List<Column> slots, long[] times) {
    this.column = column;
    this.codedTemplates = column.values().asText();
    this.slots = slots.toArray(Column[]::new);
    this.times = times;
    this.templates = new Template[codedTemplates.entries().size()];
  }

  public Column readAll() throws CorruptBlockException {
    BitSet rows = new BitSet();
    rows.set(0, times.length);
    return read(rows);
  }

  /** A column in which only these rows have their values. */
  public Column read(BitSet rows) throws CorruptBlockException {
    int[] found = new int[rows.cardinality()];
    int count = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      found[count] = row;
      count += column.positionOf(row) >= 0 ? 1 : 0;
    }
    if (count == 0) {
      return Column.absent(times.length);
    }
    TextsBuilder out = new TextsBuilder(count, roomFor(templateOf(found[0]), count));
    long placeholders = 0;
    for (int i = 0; i < count; i++) {
      Template template = templateOf(found[i]);
      placeholders += template.marks.length;
      checkSize(placeholders);
      append(out, template, found[i]);
    }
    return new Column(times.length, Arrays.copyOf(found, count), TextVector.plain(out.build()));
  }

  int rowCount() {
    return times.length;
  }

  private void append(TextsBuilder out, Template template, int row) throws CorruptBlockException {
    int fixed = template.from;
    for (int mark : template.marks) {
      out.append(template.bytes, fixed, mark);
      int kind = template.kindAt(mark);
      if (kind == Template.COLUMN) {
        Column slot = slots[template.argumentAt(mark)];
        int position = slot.positionOf(row);
        CorruptionChecks.check(position >= 0, "a template needs a value that its row lacks");
        slot.values().appendTo(out, position);
        checkSize(out.byteCount());
      } else {
        out.append(timeText.text, 0, timeText.write(kind, template.argumentAt(mark), times[row]));
      }
      fixed = mark + Template.PLACEHOLDER_BYTES;
    }
    out.append(template.bytes, fixed, template.to);
    out.endText();
    checkSize(out.byteCount());
  }

  /** The row must have a text. */
  Template templateOf(int row) throws CorruptBlockException {
    int entry = codedTemplates.codes()[column.positionOf(row)];
    Template template = templates[entry];
    if (template == null) {
      Texts entries = codedTemplates.entries();
      template = new Template(entries.bytes(), entries.start(entry), entries.end(entry));
      for (int mark : template.marks) {
        int kind = template.kindAt(mark);
        int argument = template.argumentAt(mark);
        CorruptionChecks.check(
            kind == Template.COLUMN ? argument < slots.length : TimeText.isValid(kind, argument),
            "a template has an unknown placeholder");
      }
      templates[entry] = template;
    }
    return template;
  }

  private static int roomFor(Template typical, int rows) {
    long perRow = typical.to - typical.from + 1 + (long) USUAL_VALUE_BYTES * typical.marks.length;
    return (int) Math.min(perRow * rows, BlockLimits.TARGET_RAW_BYTES);
  }

  /** A few hostile bytes could otherwise repeat a long value, or an empty one, without bound. */
  private static void checkSize(long size) throws CorruptBlockException {
    CorruptionChecks.check(size <= BlockLimits.MAX_PART_BYTES, "its texts are too long");
  }
}
