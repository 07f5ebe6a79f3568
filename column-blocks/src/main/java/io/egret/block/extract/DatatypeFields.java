package io.egret.block.extract;

import static java.util.Objects.requireNonNull;

import io.egret.block.Block;
import io.egret.block.BlockView;
import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.datatype.Datatype;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.extract.FieldValues;
import io.egret.extract.Pipeline;
import io.egret.match.WorkLimit;
import io.egret.query.Extraction;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields that each event's datatype finds in it, extracted on read. A stored value wins. */
final class DatatypeFields implements DerivedColumns {
  private final Block block;
  private final Extraction extraction;
  private final WorkLimit limit;
  private final Consumer<Extraction.Misfit> misfits;

  /** Those that the block's events may have. */
  private final Collection<Pipeline> pipelines;

  private final Set<String> fields = new LinkedHashSet<>();

  DatatypeFields(
      Block block,
      Extraction extraction,
      Set<String> named,
      WorkLimit limit,
      Consumer<Extraction.Misfit> misfits) {
    this.block = block;
    this.extraction = extraction;
    this.limit = limit;
    this.misfits = misfits;
    ColumnSummary datatypes = requireNonNull(block.summary(Reserved.DATATYPE));
    this.pipelines =
        datatypes.present() > 0 && datatypes.dictionary().isEmpty()
            ? extraction.datatypes().values()
            : datatypes.dictionary().stream().flatMap(name -> pipelineOf(name).stream()).toList();
    for (String field : named) {
      ColumnSummary stored = block.summary(field);
      if ((stored == null || stored.present() < block.header().count())
          && pipelines.stream().anyMatch(pipeline -> pipeline.mayYield(field))) {
        fields.add(field);
      }
    }
  }

  @Override
  public Set<String> columns() {
    return fields;
  }

  @Override
  public Collection<String> inputs() {
    Set<String> inputs = new HashSet<>(fields);
    inputs.add(Reserved.DATATYPE);
    pipelines.forEach(pipeline -> inputs.addAll(pipeline.inputsFor(fields)));
    return inputs;
  }

  @Override
  public boolean mayContainValue(String field, String text) throws IOException {
    // Fetch the message's Bloom filter only if it could rule the value out.
    return block.mayContainValue(field, text)
        || mayYield(field, text, term -> false)
        || mayYield(field, text, block.messageTerms());
  }

  @Override
  public boolean hasPlainIntegers(String field) {
    return block.hasPlainIntegers(field)
        && pipelines.stream().allMatch(pipeline -> pipeline.writesPlainIntegers(field));
  }

  @Override
  public Function<String, Column> compute(BlockView below, BitSet rows) throws IOException {
    List<String> wanted = List.copyOf(fields);
    ColumnBytes[] stored = ColumnBytes.of(below, wanted);
    ColumnBytes datatypes = ColumnBytes.of(below, Reserved.DATATYPE);
    @Nullable BoundPipeline[] boundPipelines = bindPipelines(datatypes.entries(), wanted);
    ExtractedValues found = new ExtractedValues(stored.length, block.header().count());
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      int datatype = datatypes.entryOf(row);
      BoundPipeline bound = datatype == ColumnBytes.NONE ? null : boundPipelines[datatype];
      FieldValues values = null;
      for (int field = 0; field < stored.length; field++) {
        int entry = stored[field].entryOf(row);
        if (entry != ColumnBytes.NONE) {
          Texts texts = stored[field].entries();
          found.add(field, row, texts.bytes(), texts.start(entry), texts.end(entry));
        } else if (bound != null) {
          values = values == null ? bound.run(row) : values;
          found.add(field, row, values, bound.slotOf(field));
        }
      }
    }
    return field -> {
      Column column = found.toColumn(wanted.indexOf(field));
      reportMisfits(field, column, stored[wanted.indexOf(field)], datatypes);
      return column;
    };
  }

  private @Nullable BoundPipeline[] bindPipelines(Texts datatypes, List<String> wanted)
      throws IOException {
    Map<Pipeline, BoundPipeline> made = new HashMap<>();
    @Nullable BoundPipeline[] boundPipelines = new BoundPipeline[datatypes.size()];
    for (int entry = 0; entry < boundPipelines.length; entry++) {
      Pipeline pipeline = pipelineOf(datatypes.get(entry)).orElse(null);
      if (pipeline != null) {
        if (!made.containsKey(pipeline)) {
          made.put(pipeline, new BoundPipeline(pipeline, wanted, block, limit));
        }
        boundPipelines[entry] = made.get(pipeline);
      }
    }
    return boundPipelines;
  }

  private void reportMisfits(
      String field, Column column, ColumnBytes stored, ColumnBytes datatypes) {
    FieldType type = extraction.sampledTypes().get(field);
    ValueVector values = column.values();
    if (type == null || values.kinds().stream().allMatch(kind -> kind.fits(type))) {
      return;
    }
    for (int position = 0; position < values.size(); position++) {
      int row = column.rowAt(position);
      ValueKind kind = ValueKind.of(values.text(position));
      if (!kind.fits(type) && stored.entryOf(row) == ColumnBytes.NONE) {
        String datatype = datatypes.entries().get(datatypes.entryOf(row));
        if (pipelineOf(datatype).orElseThrow().typeOf(field).isEmpty()) {
          misfits.accept(new Extraction.Misfit(datatype, field, kind));
        }
      }
    }
  }

  private boolean mayYield(String field, String text, Predicate<String> terms) {
    return pipelines.stream().anyMatch(pipeline -> pipeline.mayYield(field, text, terms));
  }

  private Optional<Pipeline> pipelineOf(String datatype) {
    return Datatype.resolve(datatype, extraction.datatypes());
  }
}
