package io.egret.store.schema;

import io.egret.event.FieldType;
import io.egret.extract.Pipeline;
import io.egret.query.Extraction;
import io.egret.store.catalog.FieldCatalog;
import io.egret.value.DateOrder;
import io.egret.value.TimeType;
import io.egret.value.ValueKind;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** A set's fields, stored and extracted, as they were known at one time. Immutable. */
public final class SetSchema {
  public static final SetSchema EMPTY = new SetSchema(Map.of(), Map.of(), Set.of(), Map.of());

  private final SortedMap<String, FieldType> types;
  private final Map<String, Set<ValueKind>> stored;
  private final Map<String, Set<ValueKind>> extracted;
  private final Set<String> withMisfits;
  private final SortedMap<String, TimeType> times = new TreeMap<>();
  private final Map<String, Pipeline> pipelines;

  SetSchema(
      Map<String, Set<ValueKind>> storedKinds,
      Map<String, Set<ValueKind>> extractedKinds,
      Set<String> withMisfits,
      Map<String, Pipeline> pipelines) {
    Map<String, Set<ValueKind>> all = new HashMap<>();
    FieldCatalog.addKinds(all, storedKinds);
    FieldCatalog.addKinds(all, extractedKinds);
    this.types = Collections.unmodifiableSortedMap(FieldCatalog.typesOf(all));
    this.stored = storedKinds;
    this.extracted = extractedKinds;
    this.withMisfits = withMisfits;
    this.pipelines = pipelines;
    all.forEach((field, kinds) -> TimeType.of(kinds).ifPresent(type -> times.put(field, type)));

    // One file writes all its dates the same way, so a field may go by the others.
    List<DateOrder> orders =
        times.values().stream()
            .map(TimeType::order)
            .filter(order -> order != DateOrder.UNKNOWN)
            .distinct()
            .toList();
    if (orders.size() == 1) {
      times.replaceAll((field, type) -> type.withOrder(orders.get(0)));
    }
  }

  /** The fields of several sets, as if their events were in one. */
  public static SetSchema union(List<SetSchema> schemas) {
    Map<String, Set<ValueKind>> stored = new HashMap<>();
    Map<String, Set<ValueKind>> extracted = new HashMap<>();
    Set<String> withMisfits = new HashSet<>();
    Map<String, Pipeline> pipelines = new HashMap<>();
    for (SetSchema schema : schemas) {
      FieldCatalog.addKinds(stored, schema.stored);
      FieldCatalog.addKinds(extracted, schema.extracted);
      withMisfits.addAll(schema.withMisfits);
      pipelines.putAll(schema.pipelines);
    }
    return new SetSchema(stored, extracted, withMisfits, pipelines);
  }

  /** The fields that hold only dates or times. To {@link #types} they are text. */
  public SortedMap<String, TimeType> times() {
    return Collections.unmodifiableSortedMap(times);
  }

  /** Whether a field is known to have values that its declared type cannot hold. */
  public boolean hasMisfits(String field) {
    return withMisfits.contains(field);
  }

  public SortedMap<String, FieldType> types() {
    return types;
  }

  /** The type of any name. One that is not listed is text. */
  public FieldType typeOf(String field) {
    return types.getOrDefault(field, FieldType.VARCHAR);
  }

  public boolean isStored(String field) {
    return stored.containsKey(field);
  }

  public boolean isExtracted(String field) {
    return extracted.containsKey(field);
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
