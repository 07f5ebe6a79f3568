package io.egret.store.schema;

import io.egret.extract.Pipeline;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.client.AccessDenials;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;

/**
 * Stores the sampled names and kinds of a set's extracted fields. They are kept in the catalog or,
 * for a user who may not write there, in memory until the connection closes. Thread-safe.
 */
public final class Samples {
  private final FieldCatalog catalog;
  private final Map<Pipeline, FieldCatalog.Sample> unsaved;

  /** The map belongs to one set, and outlives this object. */
  public Samples(FieldCatalog catalog, ConcurrentMap<Pipeline, FieldCatalog.Sample> unsaved) {
    this.catalog = catalog;
    this.unsaved = unsaved;
  }

  FieldCatalog.Sample of(Pipeline pipeline) throws IOException {
    FieldCatalog.Sample kept = unsaved.get(pipeline);
    return kept == null ? catalog.sampleOf(pipeline) : union(catalog.sampleOf(pipeline), kept);
  }

  void add(Pipeline pipeline, Map<String, Set<ValueKind>> kinds, Set<String> sampledDatatypes)
      throws IOException {
    boolean saved =
        AccessDenials.orElse(
            () -> {
              catalog.registerExtracted(pipeline, kinds);
              for (String datatype : sampledDatatypes) {
                catalog.markSampled(pipeline, datatype);
              }
              return true;
            },
            false);
    if (!saved) {
      unsaved.merge(pipeline, new FieldCatalog.Sample(kinds, sampledDatatypes), Samples::union);
    }
  }

  private static FieldCatalog.Sample union(FieldCatalog.Sample one, FieldCatalog.Sample other) {
    Map<String, Set<ValueKind>> fields = new HashMap<>();
    Set<String> sampledDatatypes = new HashSet<>();
    for (FieldCatalog.Sample sample : List.of(one, other)) {
      FieldCatalog.addKinds(fields, sample.fields());
      sampledDatatypes.addAll(sample.sampledDatatypes());
    }
    return new FieldCatalog.Sample(fields, sampledDatatypes);
  }
}
