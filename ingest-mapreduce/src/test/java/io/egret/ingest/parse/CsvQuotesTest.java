package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.ingest.parse.CsvQuotes.LineEnd;
import org.junit.jupiter.api.Test;

class CsvQuotesTest {
  @Test
  void aLineEndsAlikeWhereverItIsCutIntoPieces() {
    assertEnds("plain,text", LineEnd.CLOSED, LineEnd.IN_QUOTES);
    assertEnds("a,\"open, still", LineEnd.IN_QUOTES, LineEnd.BROKEN);
    assertEnds("a, \"one \"\"and\"\" two\" ,b", LineEnd.CLOSED, LineEnd.BROKEN);
    assertEnds("5 inch\",b", LineEnd.CLOSED, LineEnd.CLOSED);
    assertEnds("end\",\"next", LineEnd.IN_QUOTES, LineEnd.IN_QUOTES);
    assertEnds("\"shut\" and more", LineEnd.BROKEN, LineEnd.BROKEN);
    assertEnds("end\"\r", LineEnd.CLOSED, LineEnd.CLOSED);
  }

  private static void assertEnds(String line, LineEnd asNewRow, LineEnd asRestOfCell) {
    byte[] text = line.getBytes(UTF_8);
    for (int cut = 0; cut <= text.length; cut++) {
      CsvQuotes quotes = new CsvQuotes(',');
      quotes.accept(text, 0, cut);
      quotes.accept(text, cut, text.length);

      assertThat(quotes.end(false)).as("%s cut at %d", line, cut).isEqualTo(asNewRow);
      assertThat(quotes.end(true)).as("%s cut at %d", line, cut).isEqualTo(asRestOfCell);
    }
  }
}
