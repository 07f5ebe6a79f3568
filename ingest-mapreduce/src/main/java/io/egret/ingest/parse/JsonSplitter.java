package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits JSON input into records: the elements of arrays, or objects that simply follow each other.
 * It counts brackets instead of parsing, so one malformed element does not affect the others.
 */
final class JsonSplitter implements RecordSplitter {
  private static final int BYTE_ORDER_MARK = 0xfeff;
  private static final int LONGEST_WRAPPER_START = 1 << 10;

  private final Input input;
  private final RawRecord value = new RawRecord();

  /** In GBK or Shift JIS the second byte of a character may look like a backslash. */
  private final boolean hasTrailBytes;

  /** Matches the start of an object whose array holds the records. */
  private final @Nullable Pattern wrapperStart;

  private final boolean keepsLines;
  private boolean inArray;
  private boolean inWrapper;

  /** Whether the value is text that is no JSON, and so runs to the end of its line. */
  private boolean isLine;

  private boolean inValue;
  private boolean inString;
  private boolean escaped;
  private boolean afterLeadByte;
  private int depth;

  JsonSplitter(Input input, Syntax.@Nullable Grouping grouping) {
    String wrapper = grouping == null ? null : grouping.wrapper();
    this.wrapperStart =
        wrapper == null
            ? null
            : Pattern.compile("\\{\\s*\"" + Pattern.quote(wrapper) + "\"\\s*:\\s*");
    this.keepsLines = grouping != null;
    this.input = input;
    this.hasTrailBytes =
        input.unitBytes == 1
            && !input.charset.equals(UTF_8)
            && input.charset.canEncode()
            && input.charset.newEncoder().maxBytesPerChar() > 1;
  }

  @Override
  public @Nullable RawRecord next() throws IOException {
    while (input.fill()) {
      if (!inValue) {
        skipPunctuation();
      } else if (readValue() && finish()) {
        return value;
      }
    }
    if (!inValue || !input.isLast()) {
      return null;
    }
    value.unfinished = true;
    return finish() ? value : null;
  }

  private void skipPunctuation() {
    int unit = input.unit(input.at);
    if (unit <= ' '
        || unit == ','
        || unit == '['
        || unit == ']'
        || unit == BYTE_ORDER_MARK
        || (unit == '}' && inWrapper)) {
      inArray = unit == '[' || (inArray && unit != ']');
      inWrapper &= unit != '}';
      countIfLineEnd(unit);
      input.at += input.unitBytes;
    } else {
      input.begin(value);
      inValue = true;
      // In UTF-8 a byte-order mark is three units, which the value drops.
      isLine = keepsLines && !inArray && unit != '{' && input.offset() > 0;
    }
  }

  /** Takes what the buffer holds of the value, and says whether that was all of it. */
  private boolean readValue() {
    int index = input.at;
    boolean complete = false;
    while (!complete && index + input.unitBytes <= input.end) {
      int unit = input.unit(index);
      boolean isBare = depth == 0 && !inString && value.length + index > input.at;
      if (isLine ? unit == input.newline || unit == '\r' : isBare && endsBareValue(unit)) {
        complete = true;
      } else if (unit == '[' && opensWrappedArray(index)) {
        inValue = false;
        inWrapper = true;
        depth = 0;
        return false;
      } else if (unit == 0) {
        input.moveTo(value, index);
        index += input.unitBytes;
        input.at = index;
      } else {
        countIfLineEnd(unit);
        complete = !isLine && closes(unit);
        index = pastPlainText(index + input.unitBytes);
      }
    }
    input.moveTo(value, index);
    return complete;
  }

  /** The fast path: most bytes are inside strings, where they change no state. */
  private int pastPlainText(int from) {
    if (!inString || escaped || hasTrailBytes || input.unitBytes > 1) {
      return from;
    }
    byte[] bytes = input.buffer;
    int index = from;
    while (index < input.end
        && (bytes[index] & 0xff) >= ' '
        && bytes[index] != '"'
        && bytes[index] != '\\') {
      index++;
    }
    return index;
  }

  private boolean endsBareValue(int unit) {
    return (unit <= ' ' && !(keepsLines && unit == ' '))
        || unit == ','
        || unit == '['
        || unit == ']'
        || unit == '{';
  }

  private boolean opensWrappedArray(int index) {
    if (wrapperStart == null
        || inArray
        || inString
        || depth != 1
        || value.length + index - input.at > LONGEST_WRAPPER_START) {
      return false;
    }
    input.moveTo(value, index);
    return wrapperStart.matcher(new String(value.bytes, 0, value.length, input.charset)).matches();
  }

  private boolean closes(int unit) {
    if (inString) {
      // No string spans lines, so a lost quote does not turn the rest of the file inside out.
      inString = unit != input.newline && (unit != '"' || escaped);
      escaped = unit == '\\' && !escaped && !afterLeadByte;
      afterLeadByte = hasTrailBytes && unit >= 0x80 && !afterLeadByte;
    } else if (unit == '"') {
      inString = true;
    } else if (unit == '{' || unit == '[') {
      depth++;
    } else if (depth > 0 && (unit == '}' || unit == ']')) {
      return --depth == 0;
    }
    return false;
  }

  /** Ends the value, and returns whether it has any content. A lone byte-order mark has none. */
  private boolean finish() {
    inValue = false;
    input.endRecord();
    value.after = input.offset();
    value.decodeFrom(input.charset);
    return !value.isBlank();
  }

  private void countIfLineEnd(int unit) {
    if (unit == input.newline) {
      input.countLine();
    }
  }
}
