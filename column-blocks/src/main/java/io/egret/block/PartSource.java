package io.egret.block;

import java.io.IOException;
import java.util.Collection;
import java.util.Map;

/** Where a block's parts come from. */
@FunctionalInterface
public interface PartSource {
  /**
   * Reads these parts, leaving out any that is missing. A block asks for all that a step needs at
   * once, and never for the same part twice.
   */
  Map<PartName, byte[]> fetch(Collection<PartName> names) throws IOException;
}
