package io.egret.ingest.source;

import io.egret.time.Micros;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Standard input, a named pipe or any other stream. */
public record Pipe(String name, URI uri, Content stored) implements Source {
  private static final String STANDARD_INPUT = "stdin";

  /** Leaves the stream open. */
  public static Pipe of(InputStream in) {
    return new Pipe(
        STANDARD_INPUT, URI.create("pipe:-"), offset -> CloseShieldInputStream.wrap(in));
  }

  static Pipe at(Path path) {
    // The number in /dev/fd/63, which a shell makes of <(...), is no name worth keeping.
    boolean nameless = path.startsWith("/dev") || path.startsWith("/proc");
    return new Pipe(
        nameless ? STANDARD_INPUT : path.toString(),
        path.toUri().normalize(),
        offset -> new FileInputStream(path.toFile()));
  }

  @Override
  public Status status() {
    return new Status(0, Micros.now(), "");
  }

  @Override
  public InputStream openStored(long offset) throws IOException {
    return stored.open(offset);
  }

  @Override
  public boolean isPipe() {
    return true;
  }
}
