package io.egret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One embedded store for all tests of the command. It stops when the last of them is done. */
final class SharedStore implements BeforeAllCallback {
  private static Shell shell;

  static Shell shell() {
    return shell;
  }

  /** The value of a line of {@code egret status}. */
  static String status(String name) throws Exception {
    Matcher line =
        Pattern.compile("(?m)^" + name + ": +(.+)").matcher(shell.output("egret status"));
    assertThat(line.find()).isTrue();
    return line.group(1);
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    if (shell == null) {
      shell = new Shell(Files.createTempDirectory("egret"));
      AutoCloseable stop = SharedStore::stop;
      context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(SharedStore.class, stop);
      assertThat(shell.run("egret status").status()).isEqualTo(1);
      shell.output("egret start > first & egret start > second; wait $!; cmp first second");
    }
  }

  private static void stop() throws Exception {
    shell.output("egret stop");
    assertThat(shell.run("egret status").out()).contains("stopped");
    FileUtil.fullyDelete(shell.folder().toFile());
  }
}
