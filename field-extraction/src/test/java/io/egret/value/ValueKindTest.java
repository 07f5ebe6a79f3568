package io.egret.value;

import static io.egret.value.ValueKind.DIGITS;
import static io.egret.value.ValueKind.FRACTION;
import static io.egret.value.ValueKind.INTEGER;
import static io.egret.value.ValueKind.MISSING;
import static io.egret.value.ValueKind.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.FieldType;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ValueKindTest {
  @Test
  void textIsClassified() {
    assertKind(INTEGER, "0", "-0", "+5", "9223372036854775807", "-9223372036854775808");
    assertKind(FRACTION, "1.10", ".5", "5.", "-00.5", "1e3", "1.5E-3", "1e-999");
    assertKind(DIGITS, "007", "-01", "9223372036854775808", "9".repeat(400));
    assertKind(MISSING, "-", "NaN", "N/A", "null");
    assertKind(TEXT, "", "+", ".", "1e", "1e+", "e5", "1e999", "9".repeat(400) + ".0", "1.2.3");
    assertKind(TEXT, " 1", "1 ", "1,5", "1d", "1f", "0x10", "Infinity", "٣", "--1");
  }

  @Test
  void aFieldHasTheNarrowestTypeThatChangesNoValue() {
    assertType(FieldType.BIGINT, INTEGER, MISSING);
    assertType(FieldType.DOUBLE, INTEGER, FRACTION, MISSING);
    assertType(FieldType.VARCHAR, INTEGER, DIGITS);
    assertType(FieldType.VARCHAR, FRACTION, TEXT);
    assertType(FieldType.VARCHAR, MISSING);
    assertType(FieldType.VARCHAR);
  }

  private static void assertKind(ValueKind kind, String... texts) {
    for (String text : texts) {
      assertThat(ValueKind.of(text)).as(text).isEqualTo(kind);
    }
  }

  private static void assertType(FieldType type, ValueKind... seen) {
    assertThat(ValueKind.typeOf(Set.of(seen))).isEqualTo(type);
  }
}
