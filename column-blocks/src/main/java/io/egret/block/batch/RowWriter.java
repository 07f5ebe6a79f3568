package io.egret.block.batch;

import static io.egret.block.batch.EventBatch.VALUE_INTS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.batch.EventBatch.Label;
import io.egret.block.encoding.BlockLimits;
import io.egret.event.Event;
import io.egret.text.ByteSearch;
import io.egret.text.Utf8;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows to a batch: {@link #begin}, any labels and fields, then {@link #end}. All bytes must be
 * valid UTF-8.
 */
public final class RowWriter {
  private static final byte[] NOTHING = {};

  private final EventBatch batch;

  /** By the code of a name, its latest value. That is of this row only if the value says so. */
  private int[] latestValues = {};

  // Of the row that is being written.
  private byte[] message = NOTHING;
  private int textStart;
  private int textEnd;
  private int firstValue;
  private int valueEnd;

  public RowWriter(EventBatch batch) {
    this.batch = batch;
  }

  /** Sets aside room for this many rows and field values in all. */
  public void reserve(int rows, int values) {
    batch.reserve(rows, 0, values);
  }

  /** Adds a whole event, and returns its row. */
  public int add(Event event) {
    byte[] utf8 = Objects.requireNonNullElse(event.message(), "").getBytes(UTF_8);
    begin(event.time(), event.id().stream(), event.id().seq(), utf8, utf8.length);
    labels(event.host(), event.source(), event.datatype());
    batch.setLabel(batch.size, Label.KEY, event.key());
    event.fields().forEach(this::field);
    return end();
  }

  /**
   * Starts a row whose message is at the start of an array, which must stay as it is until the end.
   */
  public void begin(long time, long stream, long seq, byte[] utf8, int length) {
    int row = batch.size;
    textStart = batch.textStarts[row];
    textEnd = textStart + length;
    firstValue = batch.valueStarts[row];
    valueEnd = firstValue;
    message = utf8;
    batch.reserve(row + 1, textEnd, valueEnd);
    System.arraycopy(utf8, 0, batch.text, textStart, length);
    batch.times[row] = time;
    batch.streams[row] = stream;
    batch.seqs[row] = seq;
    batch.messageLengths[row] = length;
    Arrays.fill(
        batch.labels,
        EventBatch.LABELS * row,
        EventBatch.LABELS * (row + 1),
        StringDictionary.NONE);
  }

  public void labels(@Nullable String host, @Nullable String source, @Nullable String datatype) {
    batch.setLabel(batch.size, Label.HOST, host);
    batch.setLabel(batch.size, Label.SOURCE, source);
    batch.setLabel(batch.size, Label.DATATYPE, datatype);
  }

  /** Sets a field, or removes it if the value is null or empty. */
  public void field(String name, @Nullable String value) {
    byte[] utf8 = value == null ? NOTHING : value.getBytes(UTF_8);
    field(name, utf8, 0, utf8.length);
  }

  /** The same from bytes, which are not copied again if they are a piece of the message. */
  public void field(String name, byte[] utf8, int from, int to) {
    int code = batch.strings.add(name, likelyCode());
    if (code >= latestValues.length) {
      latestValues = Arrays.copyOf(latestValues, 2 * code + 16);
    }
    int value = latestValues[code];
    boolean isSet = value >= firstValue && value < valueEnd && batch.nameCode(value) == code;
    if (from == to) {
      if (isSet) {
        remove(value);
      }
      return;
    }
    value = isSet ? value : valueEnd++;
    latestValues[code] = value;
    boolean isInMessage = utf8 == message && to <= batch.messageLengths[batch.size];
    int start = isInMessage ? from : textEnd - textStart;
    batch.reserve(0, isInMessage ? 0 : textEnd + to - from, valueEnd);
    if (!isInMessage) {
      System.arraycopy(utf8, from, batch.text, textEnd, to - from);
      textEnd += to - from;
    }
    batch.values[VALUE_INTS * value] = code;
    batch.values[VALUE_INTS * value + 1] = start;
    batch.values[VALUE_INTS * value + 2] = start + to - from;
  }

  /** Returns the row. */
  public int end() {
    int row = batch.size++;
    batch.textStarts[row + 1] = textEnd;
    batch.valueStarts[row + 1] = valueEnd;
    boolean isAscii = ByteSearch.isAscii(batch.text, textStart, textEnd);
    long bytes =
        BlockLimits.RAW_BYTES_PER_EVENT
            + rawBytesOf(textStart, batch.messageEnd(row), isAscii)
            + EventBatch.rawBytesOf(batch.label(row, Label.HOST))
            + EventBatch.rawBytesOf(batch.label(row, Label.SOURCE))
            + EventBatch.rawBytesOf(batch.label(row, Label.DATATYPE));
    for (int value = firstValue; value < valueEnd; value++) {
      bytes +=
          batch.stringOf(batch.nameCode(value)).length()
              + rawBytesOf(batch.valueStart(row, value), batch.valueEnd(row, value), isAscii);
    }
    batch.contentBytes[row] = (int) Math.min(bytes, Integer.MAX_VALUE);
    return row;
  }

  /** Rows mostly have the same names in the same order. */
  private int likelyCode() {
    int above =
        batch.size == 0 ? firstValue : batch.valueStarts[batch.size - 1] + valueEnd - firstValue;
    return above < firstValue ? batch.nameCode(above) : StringDictionary.NONE;
  }

  private void remove(int value) {
    valueEnd--;
    System.arraycopy(
        batch.values, VALUE_INTS * valueEnd, batch.values, VALUE_INTS * value, VALUE_INTS);
    latestValues[batch.nameCode(value)] = value;
  }

  private long rawBytesOf(int from, int to, boolean isAscii) {
    return from == to
        ? 0
        : BlockLimits.RAW_BYTES_PER_VALUE
            + (isAscii ? to - from : Utf8.charCount(batch.text, from, to));
  }
}
