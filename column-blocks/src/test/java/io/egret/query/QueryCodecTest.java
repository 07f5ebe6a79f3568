package io.egret.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.block.Damage;
import io.egret.block.RandomEvents;
import io.egret.block.TestBlocks;
import io.egret.event.FieldType;
import io.egret.extract.Pipeline;
import io.egret.extract.Step;
import io.egret.extract.StepKind;
import io.egret.match.TextPattern;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryCodecTest {
  @Test
  void randomQueriesComeBackAndTheirDamageIsRefusedCleanly() throws IOException {
    for (long seed = 0; seed < 60; seed++) {
      RandomQueries queries =
          new RandomQueries(new RandomEvents(seed), TestBlocks.eventsWith("1", "2"));
      Condition condition = queries.condition(3);
      Aggregation aggregation = queries.aggregation();
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      QueryCodec.write(new DataOutputStream(bytes), condition);
      QueryCodec.write(new DataOutputStream(bytes), aggregation);

      assertThat(readBoth(bytes.toByteArray()))
          .as("seed %d", seed)
          .containsExactly(condition, aggregation);
      assertThat(Damage.countRefusals(bytes.toByteArray(), 60, seed, QueryCodecTest::readBoth))
          .isPositive();
    }
  }

  @Test
  void anExtractionComesBackAndItsDamageIsRefusedCleanly() throws IOException {
    Pipeline chain =
        new Pipeline(
            List.of(
                new Step(StepKind.JSON, "_message", List.of()),
                new Step(StepKind.DELIMITED, "温度", List.of("a,b", ";"))),
            Map.of("a", FieldType.DOUBLE));
    Extraction extraction =
        new Extraction(
            Map.of("shop", chain, "text", new Pipeline(List.of(), Map.of())),
            Map.of("b", FieldType.BIGINT),
            List.of(new Extraction.Applied("b", Pipeline.of(StepKind.REGEX, "(?<id>\\d{1,3})"))));
    byte[] bytes = bytesOf(extraction);
    assertThat(QueryCodec.readExtraction(input(bytes))).isEqualTo(extraction);
    assertThat(QueryCodec.readExtraction(input(bytesOf(Extraction.NONE))))
        .isEqualTo(Extraction.NONE);
    assertThat(Damage.countRefusals(bytes, 500, 0, bad -> QueryCodec.readExtraction(input(bad))))
        .isPositive();
    assertThatThrownBy(
            () -> bytesOf(extraction.with(Collections.nCopies(101, extraction.applies().get(0)))))
        .hasMessageContaining("uses of APPLY");
  }

  @Test
  void textsMayBeLong() throws IOException {
    Condition condition = new Condition.CompareText("x", Comparison.LESS, "温".repeat(100_000));
    assertThat(QueryCodec.readCondition(input(bytesOf(condition)))).isEqualTo(condition);
  }

  @Test
  void whatIsTooLargeIsRefusedByItsLimit() {
    Condition deep = Condition.TRUE;
    for (int i = 0; i < 100_000; i++) {
      deep = new Condition.Not(deep);
    }
    Condition like = new Condition.Matches("x", new TextPattern(TextPattern.Kind.LIKE, "%"));
    assertRefused(new Condition.Or(Collections.nCopies(501, like)), "patterns");
    assertRefused(deep, "levels of conditions");
    assertRefused(new Condition.Or(Collections.nCopies(200_000, Condition.TRUE)), "conditions");
    assertRefused(
        new Condition.CompareNumber("x", Comparison.LESS, new BigDecimal("1e999999999")), "digits");
  }

  @Test
  void hostileDepthAndLengthAreRefusedOnReading() {
    byte[] nots = new byte[100_000];
    Arrays.fill(nots, (byte) 2);
    assertThatThrownBy(() -> QueryCodec.readCondition(input(nots)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("bytes");
    ByteBuffer.wrap(nots).putInt(nots.length - Integer.BYTES);
    assertThatThrownBy(() -> QueryCodec.readCondition(input(nots)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("levels");
  }

  private static void assertRefused(Condition condition, String limit) {
    assertThatThrownBy(() -> bytesOf(condition))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(limit);
  }

  private static List<Object> readBoth(byte[] bytes) throws IOException {
    DataInput in = input(bytes);
    return List.of(QueryCodec.readCondition(in), QueryCodec.readAggregation(in));
  }

  private static byte[] bytesOf(Condition condition) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    QueryCodec.write(new DataOutputStream(bytes), condition);
    return bytes.toByteArray();
  }

  private static byte[] bytesOf(Extraction extraction) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    QueryCodec.write(new DataOutputStream(bytes), extraction);
    return bytes.toByteArray();
  }

  private static DataInput input(byte[] bytes) {
    return new DataInputStream(new ByteArrayInputStream(bytes));
  }
}
