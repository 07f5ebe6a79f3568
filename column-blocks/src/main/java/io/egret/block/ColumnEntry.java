package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.Reserved;
import org.jspecify.annotations.Nullable;

/**
 * A column as its header lists it: its summary, and where its values are. They are in a part, or
 * inline, or neither if the column is a constant.
 */
final class ColumnEntry {
  private static final int CONSTANT = 0;
  private static final int SAME_AS_KEY = 1;
  private static final int INLINE = 2;
  private static final int PART = 3;
  private static final int PART_AND_FILTER = 4;

  /** The column that owns the values. A column that equals the key shares the key's entry. */
  final String owner;

  final ColumnSummary summary;
  final byte @Nullable [] inline;
  final @Nullable PartRef part;
  final @Nullable PartRef filter;

  private ColumnEntry(
      String owner,
      ColumnSummary summary,
      byte @Nullable [] inline,
      @Nullable PartRef part,
      @Nullable PartRef filter) {
    this.owner = owner;
    this.summary = summary;
    this.inline = inline;
    this.part = part;
    this.filter = filter;
  }

  static ColumnEntry constant(String name, String value, int rowCount) {
    return new ColumnEntry(name, ColumnSummary.ofConstant(value, rowCount), null, null, null);
  }

  /** The message cannot, since its filter holds terms and the key's holds whole values. */
  static boolean mayShareKey(String name) {
    return !ColumnNames.IDENTITY.contains(name) && !name.equals(Reserved.MESSAGE);
  }

  /** For writing only: reading it gives the key's own entry. */
  static ColumnEntry sameAsKey() {
    return new ColumnEntry(Reserved.KEY, ColumnSummary.ABSENT, null, null, null);
  }

  static ColumnEntry inline(String name, ColumnSummary summary, byte[] encoded) {
    return new ColumnEntry(name, summary, encoded, null, null);
  }

  static ColumnEntry stored(
      String name, ColumnSummary summary, PartRef part, @Nullable PartRef filter) {
    return new ColumnEntry(name, summary, null, part, filter);
  }

  static ColumnEntry read(ByteSource in, String name, int rowCount, @Nullable ColumnEntry key)
      throws CorruptBlockException {
    int form = in.readCount(CONSTANT, PART_AND_FILTER);
    if (form == CONSTANT) {
      return constant(name, in.readString(), rowCount);
    }
    if (form == SAME_AS_KEY) {
      if (key == null || !mayShareKey(name)) {
        throw new CorruptBlockException("a column cannot share the key's values");
      }
      return key;
    }
    ColumnSummary summary = ColumnSummary.read(in, rowCount);
    if (form == INLINE) {
      return inline(name, summary, in.readBytes());
    }
    PartRef part = PartRef.read(in, PartName.ofColumn(name));
    return stored(
        name, summary, part, form == PART ? null : PartRef.read(in, PartName.ofFilter(name)));
  }

  boolean isConstant() {
    return inline == null && part == null;
  }

  /** What the entry takes of {@link BlockLimits#MAX_HEADER_EXTRA_BYTES}. */
  int extraBytes() {
    int bytes = inline == null ? 0 : inline.length;
    for (String value : summary.dictionary()) {
      bytes += value.getBytes(UTF_8).length + (isConstant() ? 0 : 1);
    }
    return summary.range() == null ? bytes : bytes + summary.range().byteCount();
  }

  void write(ByteSink out, String name) {
    if (!name.equals(owner)) {
      out.writeByte(SAME_AS_KEY);
    } else if (inline != null) {
      out.writeByte(INLINE);
      summary.write(out);
      out.writeBytes(inline);
    } else if (part != null) {
      out.writeByte(filter == null ? PART : PART_AND_FILTER);
      summary.write(out);
      part.write(out);
      if (filter != null) {
        filter.write(out);
      }
    } else {
      out.writeByte(CONSTANT);
      out.writeString(summary.dictionary().get(0));
    }
  }
}
