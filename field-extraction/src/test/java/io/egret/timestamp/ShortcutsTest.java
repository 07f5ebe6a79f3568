package io.egret.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.timestamp.ParsedTimestamp.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The shortcuts agree with the patterns, on timestamps with a few random edits. */
class ShortcutsTest {
  private static final List<String> TIMES =
      List.of(
          ("2024-06-04T08:00:07.250Z|2024-06-04 23:59:59|2024-02-29T08:00:07,5+02:00"
                  + "|2024-06-04 08:00:07 PM UTC|0100-12-31T24:00:00.1234567|20240604T080007"
                  + "|4/Jun/2024:08:00:07 +0000|Tue Jun 4 08:00:07 2024|Jun 4 08:00:07"
                  + "|4 Jun 2024|04-Jun-24|I0604 08:00:07|June 4, 2024|2024.6.4|4.6.2024"
                  + "|4.6.24 8:00|2024年6月4日|240604 080007|2024-06-04-08.00.07"
                  + "|06-04 08:00:07.250|24/06/04 08:00:07|4/6/24|06.04 08:00:07"
                  + "|04.06. 08:00:07|1717488007|1.717488e9|171e7|20240604|2024-06|04.06.24"
                  + "|8:00:07")
              .split("\\|"));
  private static final String EDITS = "00112369 \t\u00a0.,:-/TZze+";

  @Test
  void noFormatMatchesWhereNoneMayStart() {
    List<TimeFormat> formats = new ArrayList<>(TimeFormats.DETECTED);
    formats.add(TimeFormats.TIME_OF_DAY);
    Set<TimeFormat> seen = new HashSet<>();
    for (byte[] text : editedTimes()) {
      for (TimeFormat format : formats) {
        if (format.read(text, 0, text.length, new ParsedTimestamp()) != TimeFormat.NO_MATCH) {
          seen.add(format);
          assertThat(TimeStarts.mayStartAt(text, 0, text.length))
              .as(() -> format + " reads " + new String(text, UTF_8))
              .isTrue();
        }
      }
    }
    assertThat(seen).containsExactlyInAnyOrderElementsOf(formats);
  }

  @Test
  void theNumbersOfAnAccessLogAreRuledOut() {
    for (String text :
        List.of("10.0.1.7 - -", "1.1\" 200", "200 512", "5.0 (X11", "64) F", "X11")) {
      assertThat(TimeStarts.mayStartAt(text.getBytes(UTF_8), 0, text.length())).as(text).isFalse();
    }
  }

  @Test
  void isoTimesReadAsByTheirPattern() {
    for (byte[] text : editedTimes()) {
      assertThat(partsOf(TimeFormats.ISO, text))
          .as(() -> new String(text, UTF_8))
          .isEqualTo(partsOf(TimeFormats.ISO.pattern(), text));
    }
  }

  private static List<Long> partsOf(TimeElement step, byte[] text) {
    ParsedTimestamp timestamp = new ParsedTimestamp();
    List<Long> parts = new ArrayList<>(List.of((long) step.read(text, 0, text.length, timestamp)));
    Arrays.stream(Part.values()).forEach(part -> parts.add(timestamp.get(part, Long.MIN_VALUE)));
    return parts;
  }

  private static List<byte[]> editedTimes() {
    Random random = new Random(1);
    List<byte[]> texts = new ArrayList<>();
    for (String time : TIMES) {
      for (int variant = 0; variant < 2_000; variant++) {
        StringBuilder text = new StringBuilder(time);
        for (int edits = variant % 4; edits > 0; edits--) {
          int at = random.nextInt(text.length() + 1);
          int kind = random.nextInt(3);
          String added = String.valueOf(EDITS.charAt(random.nextInt(EDITS.length())));
          text.replace(at, kind == 0 ? at : at + 1, kind == 1 ? "" : added);
        }
        texts.add(text.toString().getBytes(UTF_8));
      }
    }
    return texts;
  }
}
