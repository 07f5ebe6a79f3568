package io.egret.store.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.event.EventLimits;
import io.egret.event.FieldType;
import io.egret.extract.Pipeline;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Records in the catalog which fields and datatypes a set has, and the kinds of value that each
 * field has held. Thread-safe.
 */
public final class FieldCatalog {
  /** Fields past it are stored, but not listed or typed. The same goes for datatypes. */
  public static final int MAX_FIELDS = TagList.MAX_NAMES;

  static final String ROW = "fields";
  static final String DATATYPE_LIST = "datatype";
  private static final String EXTRACTED_ROWS = "extracted ";

  /** Where events come from. */
  public enum Route {
    /** A file, pipe or request body, whose JSON fields are stored. */
    LOAD,
    /** INSERT or the Java API. */
    DIRECT
  }

  /** What the catalog held at one time. */
  public record Listing(Map<String, Set<ValueKind>> fields, Map<String, Set<Route>> datatypes) {}

  /**
   * What is known of the fields that a pipeline finds in this set.
   *
   * @param sampledDatatypes the datatypes whose events from before the pipeline have been sampled
   *     too
   */
  public record Sample(Map<String, Set<ValueKind>> fields, Set<String> sampledDatatypes) {}

  private final TextTable table;
  private final TextTable quotas;
  private final TagList stored;
  private final TagList datatypes;
  private final Map<Pipeline, TagList> extracted = new ConcurrentHashMap<>();

  /** Takes the column families {@link CatalogFamily#FIELDS} and {@link CatalogFamily#WORK}. */
  public FieldCatalog(TextTable table, TextTable quotas) {
    this.table = table;
    this.quotas = quotas;
    this.stored = new TagList(table, quotas, ROW, "field");
    this.datatypes = new TagList(table, quotas, ROW, DATATYPE_LIST);
  }

  /** The set of a field's kinds in a map of them, made on first use. */
  public static Set<ValueKind> kindsOf(Map<String, Set<ValueKind>> fields, String field) {
    return fields.computeIfAbsent(field, unused -> EnumSet.noneOf(ValueKind.class));
  }

  /** Adds each field's kinds in the second map to its kinds in the first. */
  public static void addKinds(
      Map<String, Set<ValueKind>> fields, Map<String, Set<ValueKind>> more) {
    more.forEach((field, kinds) -> kindsOf(fields, field).addAll(kinds));
  }

  public static SortedMap<String, FieldType> typesOf(Map<String, Set<ValueKind>> fields) {
    SortedMap<String, FieldType> types = new TreeMap<>();
    fields.forEach((field, kinds) -> types.put(field, ValueKind.typeOf(kinds)));
    return types;
  }

  public Listing read() throws IOException {
    Map<String, String> cells = table.row(ROW);
    return new Listing(
        parse(stored.in(cells), ValueKind.class), parse(datatypes.in(cells), Route.class));
  }

  /**
   * Records these kinds of value. Call it before the events are written, so that no query reads a
   * value that the schema does not cover.
   */
  public void register(Map<String, Set<ValueKind>> seen) throws IOException {
    stored.add(seen);
  }

  public void registerDatatypes(Set<String> names, Route route) throws IOException {
    Map<String, Set<Route>> seen = new HashMap<>();
    // Truncate a long name from the left, since a datatype is resolved by the end of its name.
    names.forEach(
        name -> seen.put(StringUtils.right(name, EventLimits.MAX_NAME_BYTES), Set.of(route)));
    datatypes.add(seen);
  }

  /** All that {@link #read} is made from, as it is stored. */
  public Set<String> tags() throws IOException {
    return table.row(ROW).keySet();
  }

  /** Takes over the {@link #tags} of another set. */
  public void addTags(Set<String> tags) throws IOException {
    if (!tags.isEmpty()) {
      table.put(ROW, tags.stream().collect(Collectors.toMap(tag -> tag, tag -> "")));
      recount();
    }
  }

  public Sample sampleOf(Pipeline pipeline) throws IOException {
    Map<String, String> cells = table.row(rowOf(pipeline));
    return new Sample(
        parse(fieldsOf(pipeline).in(cells), ValueKind.class),
        sampledDatatypesOf(pipeline).in(cells).keySet());
  }

  public void registerExtracted(Pipeline pipeline, Map<String, Set<ValueKind>> seen)
      throws IOException {
    fieldsOf(pipeline).add(seen);
  }

  public void markSampled(Pipeline pipeline, String datatype) throws IOException {
    sampledDatatypesOf(pipeline).add(Map.of(datatype, Set.of("DONE")));
  }

  /**
   * Adds to the quotas the names that a release without quotas has listed. Writers that may not
   * read the lists rely on the quotas.
   */
  public void recount() throws IOException {
    stored.recount();
    datatypes.recount();
    for (String row : table.rowsWith(EXTRACTED_ROWS)) {
      new TagList(table, quotas, row, "field").recount();
    }
  }

  private TagList fieldsOf(Pipeline pipeline) {
    return extracted.computeIfAbsent(
        pipeline, key -> new TagList(table, quotas, rowOf(key), "field"));
  }

  private TagList sampledDatatypesOf(Pipeline pipeline) {
    return new TagList(table, quotas, rowOf(pipeline), "survey");
  }

  /** Changed steps lead to another row, so what the old ones found is forgotten at once. */
  private static String rowOf(Pipeline pipeline) {
    return EXTRACTED_ROWS + UUID.nameUUIDFromBytes(pipeline.toString().getBytes(UTF_8));
  }

  private static <E extends Enum<E>> Map<String, Set<E>> parse(
      Map<String, Set<String>> tags, Class<E> type) throws IOException {
    Map<String, Set<E>> parsed = new HashMap<>();
    for (Map.Entry<String, Set<String>> entry : tags.entrySet()) {
      Set<E> values = EnumSet.noneOf(type);
      for (String tag : entry.getValue()) {
        E value = EnumUtils.getEnum(type, tag);
        if (value == null) {
          throw new IOException(
              "A newer Egret has listed %s as %s; upgrade this client"
                  .formatted(entry.getKey(), tag));
        }
        values.add(value);
      }
      parsed.put(entry.getKey(), values);
    }
    return parsed;
  }
}
