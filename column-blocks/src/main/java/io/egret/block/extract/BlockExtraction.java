package io.egret.block.extract;

import io.egret.block.Block;
import io.egret.block.BlockView;
import io.egret.block.ExtractedFields;
import io.egret.block.ExtractionRules;
import io.egret.datatype.Datatype;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.match.WorkLimit;
import io.egret.query.Extraction;
import io.egret.value.ValueKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies a query's {@link Extraction} to the blocks of one scan. For one thread. */
public final class BlockExtraction {
  private final Extraction extraction;
  private final ExtractionRules rules;
  private final WorkLimit limit;

  /** Those of the named columns that a datatype may give. */
  private final Set<String> fields = new LinkedHashSet<>();

  private final Set<String> named = new LinkedHashSet<>();
  private final Set<Extraction.Misfit> misfits = new LinkedHashSet<>();

  /** Only these columns are ever computed. */
  public BlockExtraction(Extraction extraction, Collection<String> columns, WorkLimit limit) {
    this.extraction = extraction;
    this.rules = ExtractionRules.of(extraction.datatypes(), 0);
    this.limit = limit;
    named.addAll(columns);
    extraction.applies().forEach(applied -> named.add(applied.source()));
    named.removeIf(Reserved::contains);
    named.stream().filter(column -> !Extraction.isApplied(column)).forEach(fields::add);
  }

  /**
   * Returns a view of the block with the requested columns. A field that was extracted at write
   * time by the same rules is read like a stored one, and its type misfits are noted at once. Any
   * other field is extracted from the rows that get loaded.
   */
  public BlockView over(Block block) {
    Set<String> covered = coveredBy(block, fields);
    List<DerivedColumns> derivedColumns = new ArrayList<>();
    if (covered.size() < fields.size() && !extraction.datatypes().isEmpty()) {
      derivedColumns.add(onRead(block, fields, covered));
    }
    for (int apply = 0; apply < extraction.applies().size(); apply++) {
      derivedColumns.add(
          new AppliedFields(block, apply, extraction.applies().get(apply), named, limit));
    }
    BlockView view = block.withExtracted(covered, extraction.datatypes());
    for (DerivedColumns derived : derivedColumns) {
      view = derived.columns().isEmpty() ? view : new DerivedView(view, derived);
    }
    return view;
  }

  /** The values met since the last call that were not of their field's sampled type. */
  public List<Extraction.Misfit> takeMisfits() {
    List<Extraction.Misfit> taken = List.copyOf(misfits);
    misfits.clear();
    return taken;
  }

  /** Those of the fields that need no extraction in this block. It notes their misfits. */
  private Set<String> coveredBy(Block block, Set<String> wanted) {
    ExtractedFields stored = block.header().extracted();
    Set<String> covered = new HashSet<>();
    if (!wanted.isEmpty() && stored.match(rules)) {
      for (String field : wanted) {
        if (stored.cover(field)) {
          covered.add(field);
          noteMisfits(stored, field);
        }
      }
    }
    return covered;
  }

  private void noteMisfits(ExtractedFields stored, String field) {
    FieldType type = extraction.sampledTypes().get(field);
    if (type == null) {
      return;
    }
    for (Map.Entry<String, Set<ValueKind>> kinds : stored.kindsOf(field).entrySet()) {
      String datatype = kinds.getKey();
      for (ValueKind kind : kinds.getValue()) {
        if (!kind.fits(type) && isSampled(datatype, field)) {
          misfits.add(new Extraction.Misfit(datatype, field, kind));
        }
      }
    }
  }

  /** A value that does not fit a declared type is NULL, and no reason to widen the type. */
  private boolean isSampled(String datatype, String field) {
    return Datatype.resolve(datatype, extraction.datatypes())
        .filter(pipeline -> pipeline.typeOf(field).isEmpty())
        .isPresent();
  }

  private DerivedColumns onRead(Block block, Set<String> wanted, Set<String> covered) {
    Set<String> others = new LinkedHashSet<>(wanted);
    others.removeAll(covered);
    return new DatatypeFields(block, extraction, others, limit, misfits::add);
  }
}
