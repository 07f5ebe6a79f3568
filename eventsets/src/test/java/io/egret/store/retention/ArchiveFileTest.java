package io.egret.store.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.event.Event;
import io.egret.eventsets.EventSetOptions;
import io.egret.store.read.Cursors;
import io.egret.testing.RandomEvents;
import io.egret.testing.SetUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveFileTest {
  private static final ArchiveFile.Label LABEL =
      new ArchiveFile.Label("web", EventSetOptions.DEFAULT, 5);

  @TempDir private Path folder;

  @Test
  void aFileThatIsCutOrChangedAnywhereIsAnErrorThatNamesIt() throws IOException {
    List<Event> events = new RandomEvents(1, 1).next(30).stream().map(SetUnderTest::keyed).toList();
    Path path = folder.resolve("a.egret");
    fileAt(path).write(LABEL, Cursors.over(events));
    byte[] whole = Files.readAllBytes(path);
    assertThat(read(path)).containsExactlyInAnyOrderElementsOf(events);
    assertThat(folder.toFile().list()).containsExactly("a.egret");

    for (int at = 0; at < whole.length; at += 3) {
      Files.write(path, Arrays.copyOf(whole, at));
      assertThatThrownBy(() -> read(path)).as("cut at %d", at).hasMessageContaining("a.egret");
      byte[] changed = whole.clone();
      changed[at] ^= 4;
      Files.write(path, changed);
      assertThatThrownBy(() -> read(path)).as("changed at %d", at).hasMessageContaining("a.egret");
    }
  }

  private static List<Event> read(Path path) throws IOException {
    List<Event> events = new ArrayList<>();
    assertThat(fileAt(path).label()).isEqualTo(LABEL);
    fileAt(path).read(batch -> events.addAll(batch) ? 1 : 0);
    return events;
  }

  private static ArchiveFile fileAt(Path local) throws IOException {
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(local.toUri());
    return new ArchiveFile(ArchiveFile.fileSystemOf(path, new Configuration(false)), path);
  }
}
