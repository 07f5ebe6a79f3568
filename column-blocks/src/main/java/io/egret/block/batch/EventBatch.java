package io.egret.block.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.encoding.BlockLimits;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Events in primitive arrays, which are used again after {@link #clear}. One thread fills a batch,
 * through a {@link RowWriter} or a {@link RowCopier}. Any number may then read it.
 *
 * <p>Identities and labels have a column each. Fields are stored as a sparse matrix: a row lists
 * its values, each with the code of its name, so a field costs nothing in the rows that lack it.
 * All text is in one array, where a value that is a piece of its message takes no room of its own.
 */
public final class EventBatch {
  /** The columns that hold a few distinct strings. */
  public enum Label {
    KEY(0),
    HOST(1),
    SOURCE(2),
    DATATYPE(3);

    final int slot;

    Label(int slot) {
      this.slot = slot;
    }
  }

  static final int LABELS = 4;

  /** A value is the code of its name, and its start and end in the text of its row. */
  static final int VALUE_INTS = 3;

  private static final int ROW_BYTES = 3 * Long.BYTES + (LABELS + 4) * Integer.BYTES;

  StringDictionary strings = new StringDictionary();
  int size;
  long[] times = {};
  long[] streams = {};
  long[] seqs = {};
  int[] labels = {};
  int[] messageLengths = {};

  /** {@link #rawBytes} without the key's share. */
  int[] contentBytes = {};

  // Each has one more element than there are rows.
  int[] textStarts = {0};
  int[] valueStarts = {0};

  byte[] text = {};
  int[] values = {};
  final BitSet replacing = new BitSet();

  public static EventBatch of(Collection<Event> events) {
    EventBatch batch = new EventBatch();
    RowWriter rows = new RowWriter(batch);
    events.forEach(rows::add);
    return batch;
  }

  /** A copy of all their rows, in the order given. */
  public static EventBatch concat(List<EventBatch> batches) {
    EventBatch all = new EventBatch();
    for (EventBatch batch : batches) {
      RowCopier copier = new RowCopier(batch);
      for (int row = 0; row < batch.size(); row++) {
        copier.copy(row, all);
      }
    }
    return all;
  }

  public int size() {
    return size;
  }

  public int[] allRows() {
    return IntStream.range(0, size).toArray();
  }

  /** What its rows take. The arrays may be half as large again. */
  public long heapBytes() {
    return (long) size * ROW_BYTES
        + textStarts[size]
        + (long) valueStarts[size] * VALUE_INTS * Integer.BYTES
        + strings.heapBytes();
  }

  /** What one row takes, apart from the strings that rows share. */
  public int heapBytes(int row) {
    return ROW_BYTES
        + textStarts[row + 1]
        - textStarts[row]
        + (valueStarts[row + 1] - valueStarts[row]) * VALUE_INTS * Integer.BYTES;
  }

  public void clear() {
    size = 0;
    strings = new StringDictionary();
    replacing.clear();
  }

  public void removeLast() {
    replacing.clear(--size);
  }

  public long time(int row) {
    return times[row];
  }

  public long stream(int row) {
    return streams[row];
  }

  public long seq(int row) {
    return seqs[row];
  }

  /** Empty if the row has none. */
  public String label(int row, Label label) {
    return strings.get(code(row, label));
  }

  /** The same for equal labels, below {@link #codeCount}, and -1 for none. */
  public int code(int row, Label label) {
    return labels[LABELS * row + label.slot];
  }

  public int codeCount() {
    return strings.size();
  }

  public String stringOf(int code) {
    return strings.get(code);
  }

  public EventId id(int row) {
    return new EventId(times[row], streams[row], seqs[row], label(row, Label.KEY));
  }

  public void setId(int row, long stream, long seq, String key) {
    streams[row] = stream;
    seqs[row] = seq;
    setLabel(row, Label.KEY, key);
  }

  /** Whether the row wins over a stored event whose message it continues. */
  public boolean replaces(int row) {
    return replacing.get(row);
  }

  public void setReplaces(int row) {
    replacing.set(row);
  }

  /** What {@link io.egret.block.BlockWriter#rawBytes} gives for the row's event. */
  public int rawBytes(int row) {
    return contentBytes[row] + rawBytesOf(label(row, Label.KEY));
  }

  /** The UTF-8 that the starts and ends below refer to. */
  public byte[] text() {
    return text;
  }

  public int messageStart(int row) {
    return textStarts[row];
  }

  public int messageEnd(int row) {
    return textStarts[row] + messageLengths[row];
  }

  /** A row has the values from this number up to that of the next row. */
  public int firstValue(int row) {
    return valueStarts[row];
  }

  public int nameCode(int value) {
    return values[VALUE_INTS * value];
  }

  public int valueStart(int row, int value) {
    return textStarts[row] + values[VALUE_INTS * value + 1];
  }

  public int valueEnd(int row, int value) {
    return textStarts[row] + values[VALUE_INTS * value + 2];
  }

  /** Like {@link Event#get}, but empty where the row has no value. */
  public String get(int row, String column) {
    if (column.equals(Reserved.HOST)) {
      return label(row, Label.HOST);
    }
    if (column.equals(Reserved.SOURCE)) {
      return label(row, Label.SOURCE);
    }
    if (Reserved.contains(column)) {
      return Objects.requireNonNullElse(event(row).get(column), "");
    }
    int code = strings.find(column);
    for (int value = firstValue(row); value < firstValue(row + 1); value++) {
      if (nameCode(value) == code) {
        return decode(valueStart(row, value), valueEnd(row, value));
      }
    }
    return "";
  }

  /** This is the slow path. */
  public Event event(int row) {
    Event.Builder event =
        Event.at(times[row])
            .message(decode(messageStart(row), messageEnd(row)))
            .host(label(row, Label.HOST))
            .source(label(row, Label.SOURCE))
            .datatype(label(row, Label.DATATYPE));
    for (int value = firstValue(row); value < firstValue(row + 1); value++) {
      event.field(
          strings.get(nameCode(value)), decode(valueStart(row, value), valueEnd(row, value)));
    }
    return event.build().withId(id(row));
  }

  /** A view of some rows, which makes an event each time that one is asked for. */
  public List<Event> events(int[] rows) {
    return new AbstractList<>() {
      @Override
      public Event get(int index) {
        return event(rows[index]);
      }

      @Override
      public int size() {
        return rows.length;
      }
    };
  }

  /** Does what {@link EventLimits#check} does, and makes the event only if it is near a limit. */
  public void checkLimits(int row) {
    // A character takes at most three bytes.
    boolean isNearLimit =
        !TimeRange.ALL.contains(times[row])
            || contentBytes[row] > EventLimits.MAX_VALUE_BYTES / 3
            || firstValue(row + 1) - firstValue(row) > EventLimits.MAX_FIELDS
            || label(row, Label.KEY).length() > EventLimits.MAX_NAME_BYTES / 3;
    if (contentBytes[row] > EventLimits.MAX_NAME_BYTES / 3) {
      for (int value = firstValue(row); value < firstValue(row + 1); value++) {
        isNearLimit |= strings.get(nameCode(value)).length() > EventLimits.MAX_NAME_BYTES / 3;
      }
    }
    if (isNearLimit) {
      EventLimits.check(event(row));
    }
  }

  static int rawBytesOf(String value) {
    return value.isEmpty() ? 0 : BlockLimits.RAW_BYTES_PER_VALUE + value.length();
  }

  void setLabel(int row, Label label, @Nullable String value) {
    int at = LABELS * row + label.slot;
    labels[at] = strings.add(value, row == 0 ? StringDictionary.NONE : labels[at - LABELS]);
  }

  /** Makes room for this many rows, bytes of text and values in all. */
  void reserve(int rowCount, int textBytes, int valueCount) {
    if (rowCount > times.length) {
      int capacity = grown(rowCount);
      times = Arrays.copyOf(times, capacity);
      streams = Arrays.copyOf(streams, capacity);
      seqs = Arrays.copyOf(seqs, capacity);
      labels = Arrays.copyOf(labels, LABELS * capacity);
      messageLengths = Arrays.copyOf(messageLengths, capacity);
      contentBytes = Arrays.copyOf(contentBytes, capacity);
      textStarts = Arrays.copyOf(textStarts, capacity + 1);
      valueStarts = Arrays.copyOf(valueStarts, capacity + 1);
    }
    if (textBytes > text.length) {
      text = Arrays.copyOf(text, grown(textBytes));
    }
    if (VALUE_INTS * valueCount > values.length) {
      values = Arrays.copyOf(values, VALUE_INTS * grown(valueCount));
    }
  }

  private static int grown(int needed) {
    return Math.addExact(needed, needed / 2 + 16);
  }

  private String decode(int from, int to) {
    return new String(text, from, to - from, UTF_8);
  }
}
