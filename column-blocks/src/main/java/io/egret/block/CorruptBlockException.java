package io.egret.block;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Bytes that no writer of this format makes. Reading them again does not help. */
public final class CorruptBlockException extends IOException {
  private static final long serialVersionUID = 1;

  public CorruptBlockException(String problem) {
    this(problem, null);
  }

  public CorruptBlockException(String problem, @Nullable Throwable cause) {
    super("Corrupt block data: " + problem, cause);
  }
}
