package io.egret.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.event.TimeRange;
import io.egret.rowkey.RowKey;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Version 1 of the stored rows. These bytes must stay readable for good. */
class StoredFormatTest {
  private static final byte[] MANIFEST =
      HexFormat.of()
          .parseHex(
              "01"
                  + "0000000000000008"
                  + "0000000000000009"
                  + "0001"
                  + "0000000000000007"
                  + "02"
                  + "ffffffffffffffff"
                  + "0000000000000002"
                  + "000000028061"
                  + "0000000000000003"
                  + "00000004"
                  + "0000000000000005"
                  + "0000000000000006");

  @Test
  void aManifestHasTheDocumentedBytes() throws IOException {
    Run run =
        new Run(
            7,
            Run.Role.CARRY,
            new TimeRange(-1, 2),
            RowKey.of((byte) 0x80, (byte) 'a'),
            3,
            4,
            5,
            6);
    Manifest manifest = new Manifest(8, 9, List.of(run));

    assertThat(manifest.toBytes()).isEqualTo(MANIFEST);
    assertThat(Manifest.decode(MANIFEST)).isEqualTo(manifest);
  }

  @Test
  void aCutOrNewerManifestIsAnError() {
    for (int length = 0; length < MANIFEST.length; length++) {
      byte[] cut = Arrays.copyOf(MANIFEST, length);
      assertThatThrownBy(() -> Manifest.decode(cut)).isInstanceOf(IOException.class);
    }
    assertThatThrownBy(() -> Manifest.decode(new byte[] {2})).hasMessageContaining("version 2");
  }

  @Test
  void blockRowsHaveTheDocumentedBytes() {
    RowKey span = RowKey.of((byte) 0x80, (byte) 0);
    String id = "0000000000000001" + "0000000000000002";

    assertThat(StoredRows.payload(span, new BlockId(1, 2))).hasToString("8000" + "70" + id);
    assertThat(StoredRows.header(span, 3, span.plus((byte) 0xee), new BlockId(1, 2)))
        .hasToString("8000" + "68" + "8000000000000003" + "ee00" + id);
  }
}
