package io.egret.block.aggregate;

import io.egret.block.BlockView;
import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.Texts;
import io.egret.query.TypedColumn;
import io.egret.value.Values;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A group column. */
final class ColumnDimension implements Dimension {
  private final BlockView block;
  private final TypedColumn typed;
  private final boolean varies;
  private final @Nullable String constant;
  private @Nullable Column column;

  ColumnDimension(BlockView block, TypedColumn typed) {
    ColumnSummary summary = block.summary(typed.name());
    this.block = block;
    this.typed = typed;
    this.constant = summary == null ? null : summary.constant(block.header().count());
    this.varies = constant == null && (summary == null || summary.countAs(typed.type()) != 0);
  }

  @Override
  public @Nullable String column() {
    return varies ? typed.name() : null;
  }

  @Override
  public Codes codes() throws IOException {
    column = block.column(typed.name());
    return Codes.of(column, block.header().count());
  }

  @Override
  public @Nullable Object value(int code) {
    if (column == null) {
      return Values.as(typed.type(), constant);
    }
    Texts entries = column.values().asText().entries();
    return code == entries.size() ? null : Values.as(typed.type(), entries.get(code));
  }
}
