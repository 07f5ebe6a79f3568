package io.egret.cli.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Where the embedded store keeps what. Only {@link #hbase} and the users must last. */
public record DataFolder(Path root) {
  /** Holds the {@code hbase-site.xml} that a client of the running store needs. */
  public Path configurationFolder() {
    return root.resolve("conf");
  }

  public Path log() {
    return root.resolve("logs").resolve("store.log");
  }

  public Path serviceLog() {
    return log().resolveSibling("services.log");
  }

  /** Holds the files that the demo makes up. */
  public Path demo() {
    return root.resolve("demo");
  }

  Path console() {
    return log().resolveSibling("store.out");
  }

  Path hbase() {
    return root.resolve("hbase");
  }

  /** Emptied at each start. */
  Path scratch() {
    return root.resolve("egret-scratch");
  }

  /** Locked by the store for as long as it lives, and holding its process id. */
  Path storeLock() {
    return root.resolve("store.lock");
  }

  /** Locked by a command while it starts or stops the store. */
  Path controlLock() {
    return root.resolve("control.lock");
  }

  /** Written when the store is ready. Its ports are tried first at the next start. */
  Path state() {
    return root.resolve("store.properties");
  }

  public void create() throws IOException {
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new IOException("The store's folder " + root + " is a file");
    }
    if (Files.exists(configurationFolder().resolve("hbase-site.xml")) && !Files.exists(state())) {
      throw new IOException(
          root
              + " holds an HBase configuration that is not Egret's; set EGRET_DATA to another folder");
    }
    if (!Files.isDirectory(root)) {
      Files.createDirectories(root);
      Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
    }
    Files.createDirectories(log().getParent());
    Files.createDirectories(configurationFolder());
  }

  static FileChannel openLock(Path file) throws IOException {
    return FileChannel.open(file, CREATE, READ, WRITE);
  }
}
