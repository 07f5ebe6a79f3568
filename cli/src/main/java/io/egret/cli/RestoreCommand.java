package io.egret.cli;

import io.egret.store.Store;
import io.egret.store.catalog.SetName;
import io.egret.store.retention.Restore;
import io.egret.store.retention.Retention;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = "Bring archived events into an EventSet, creating it if needed. Safe to repeat.")
final class RestoreCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "SET")
  private String set = "";

  @Parameters(
      index = "1",
      paramLabel = "PATH",
      description =
          "An archive's file, folder or glob: a local path, or a URI such as hdfs:///archive.")
  private String path = "";

  @Override
  boolean run() throws IOException {
    if (!SetName.isValid(set)) {
      throw wrongUsage("'" + set + "' cannot name an EventSet");
    }
    String location =
        path.matches("[A-Za-z][\\w+.-]*:/.*") ? path : "file://" + Path.of(path).toAbsolutePath();
    Configuration configuration = target().configuration(err());
    try (Store store = Store.connect(configuration)) {
      Restore.Restored restored = Restore.run(store, set, location, configuration);
      out()
          .println(
              "%s: %s from %s: %d new, %d already stored"
                  .formatted(
                      set,
                      Counted.of(restored.events(), "event"),
                      Counted.of(restored.files(), "file"),
                      restored.added(),
                      restored.events() - restored.added()));
      if (Retention.of(Target.requireSet(store, set).options()).hasLimit()) {
        err()
            .println(
                "warning: " + set + " has max_age or max_size, so these events may expire again");
      }
    }
    return true;
  }
}
