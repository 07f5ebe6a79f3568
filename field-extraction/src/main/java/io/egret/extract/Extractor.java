package io.egret.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.event.Reserved;
import io.egret.match.WorkLimit;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of a pipeline that some fields need, over one event after another. For one thread.
 */
public final class Extractor {
  private final FieldValues values;
  private final List<String> inputs;
  private final Parser.Reader[] readers;
  private final int[] sources;

  private Extractor(
      List<Step> steps, Collection<String> wanted, boolean takesAll, WorkLimit limit) {
    this.inputs = steps.stream().map(Step::source).distinct().toList();
    this.values =
        new FieldValues(
            Stream.concat(inputs.stream(), wanted.stream()).distinct().toList(), takesAll);
    this.readers =
        steps.stream().map(step -> step.parser().into(values, limit)).toArray(Parser.Reader[]::new);
    this.sources = steps.stream().mapToInt(step -> slotOf(step.source())).toArray();
  }

  /** Finds these fields, and leaves out the steps that none of them needs. */
  public static Extractor of(Pipeline pipeline, Collection<String> fields, WorkLimit limit) {
    return new Extractor(pipeline.stepsFor(fields), fields, false, limit);
  }

  /** Finds these fields, and runs every step, so that {@link #run} tells if there is any field. */
  public static Extractor ofEveryStep(
      Pipeline pipeline, Collection<String> fields, WorkLimit limit) {
    return new Extractor(pipeline.steps(), fields, false, limit);
  }

  /** Finds every field, up to as many names as one event may have. */
  public static Extractor ofAll(Pipeline pipeline, WorkLimit limit) {
    return new Extractor(pipeline.steps(), List.of(), true, limit);
  }

  /** The columns that the steps read. Their slots are the first, in this order. */
  public List<String> inputs() {
    return inputs;
  }

  public int slotOf(String field) {
    return values.slotOfColumn(field);
  }

  /** Forgets the last event. Put the next one's stored {@link #inputs} into what this returns. */
  public FieldValues start() {
    values.startText();
    return values;
  }

  /** Runs the steps, and says whether any of them found a field, wanted or not. */
  public boolean run() {
    boolean found = false;
    for (int step = 0; step < readers.length; step++) {
      int source = sources[step];
      if (values.has(source)) {
        values.startStep();
        found |= readers[step].read(values.array(source), values.start(source), values.end(source));
      }
    }
    return found;
  }

  /**
   * All of the above on strings: the fields that the steps give an event. Empty if they find none.
   *
   * @param stored gives the text of each of the event's stored columns
   */
  public Optional<Map<String, String>> fieldsOf(Function<String, @Nullable String> stored) {
    start();
    BitSet given = new BitSet();
    for (int slot = 0; slot < inputs.size(); slot++) {
      String text = stored.apply(inputs.get(slot));
      if (text != null) {
        given.set(slot);
        values.put(slot, text.getBytes(UTF_8));
      }
    }
    if (!run()) {
      return Optional.empty();
    }
    Map<String, String> fields = new LinkedHashMap<>();
    for (int slot = 0; slot < values.names().size(); slot++) {
      if (values.has(slot) && !given.get(slot)) {
        fields.put(values.names().get(slot), values.text(slot));
      }
    }
    return Optional.of(fields);
  }

  /** The same for a text by itself, which stands for the message. */
  public Optional<Map<String, String>> fieldsOfText(String text) {
    return fieldsOf(column -> column.equals(Reserved.MESSAGE) ? text : null);
  }
}
