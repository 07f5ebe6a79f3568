package io.egret.block.filter;

/** Which of a block's events pass, as far as is known without reading them. */
public enum Match {
  NONE,
  /** Any number may pass, even none or all. */
  SOME,
  ALL;

  static Match of(boolean anyMayPass, boolean anyMayFail) {
    if (!anyMayPass) {
      return NONE;
    }
    return anyMayFail ? SOME : ALL;
  }

  Match complement() {
    return of(this != ALL, this != NONE);
  }
}
