package io.egret.block;

/** Checks stored bytes. It is not in the exception's class, whose methods the JIT never inlines. */
public final class Intact {
  private Intact() {}

  /** Throws unless the bytes are sound. */
  public static void check(boolean sound, String problem) throws CorruptBlockException {
    if (!sound) {
      throw new CorruptBlockException(problem);
    }
  }
}
