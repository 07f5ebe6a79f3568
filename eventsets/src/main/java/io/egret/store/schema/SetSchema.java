package io.egret.store.schema;

import io.egret.event.FieldType;
import io.egret.extract.Pipeline;
import io.egret.query.Extraction;
import io.egret.store.catalog.FieldCatalog;
import io.egret.value.ValueKind;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/** A set's fields, stored and extracted, as they were known at one time. Immutable. */
public final class SetSchema {
  private final SortedMap<String, FieldType> types;
  private final Set<String> stored;
  private final Set<String> extracted;
  private final Map<String, Pipeline> pipelines;

  SetSchema(
      Map<String, Set<ValueKind>> storedKinds,
      Map<String, Set<ValueKind>> extractedKinds,
      Map<String, Pipeline> pipelines) {
    Map<String, Set<ValueKind>> all = new HashMap<>();
    storedKinds.forEach((field, kinds) -> FieldCatalog.kindsOf(all, field).addAll(kinds));
    extractedKinds.forEach((field, kinds) -> FieldCatalog.kindsOf(all, field).addAll(kinds));
    this.types = Collections.unmodifiableSortedMap(FieldCatalog.typesOf(all));
    this.stored = storedKinds.keySet();
    this.extracted = extractedKinds.keySet();
    this.pipelines = pipelines;
  }

  public SortedMap<String, FieldType> types() {
    return types;
  }

  /** The type of any name. One that is not listed is text. */
  public FieldType typeOf(String field) {
    return types.getOrDefault(field, FieldType.VARCHAR);
  }

  public boolean isStored(String field) {
    return stored.contains(field);
  }

  public boolean isExtracted(String field) {
    return extracted.contains(field);
  }

  /** Whether there may be stored fields that are not listed. */
  public boolean isFull() {
    return stored.size() >= FieldCatalog.MAX_FIELDS;
  }

  /** Whether a pipeline may find fields that no sample had. */
  public boolean isOpen() {
    return pipelines.values().stream().anyMatch(Pipeline::isOpen);
  }

  /** What a read needs to give these columns. */
  public Extraction extractionFor(Collection<String> columns) {
    Map<String, FieldType> sampled = new HashMap<>();
    boolean needed = false;
    for (String column : columns) {
      for (Pipeline pipeline : pipelines.values()) {
        boolean yields = pipeline.mayYield(column);
        needed |= yields;
        if (yields && pipeline.typeOf(column).isEmpty() && typeOf(column) != FieldType.VARCHAR) {
          sampled.put(column, typeOf(column));
        }
      }
    }
    return needed ? new Extraction(pipelines, sampled, List.of()) : Extraction.NONE;
  }
}
