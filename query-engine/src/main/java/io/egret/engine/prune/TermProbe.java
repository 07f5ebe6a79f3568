package io.egret.engine.prune;

import io.egret.block.BlockView;
import io.egret.block.BloomFilter;
import io.egret.block.PartRef;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks for the terms that a predicate on the message requires. */
record TermProbe(ScanColumn column, Requirement requirement) implements BloomProbe {
  /** Says whether a message can pass, given a test of which terms it may have. */
  interface Requirement {
    boolean isMet(Predicate<String> mayHave);
  }

  @Override
  public boolean mayPass(BlockView block) throws IOException {
    return requirement.isMet(block.messageTerms());
  }

  @Override
  public @Nullable PartRef filterIn(BlockView block) {
    return block.filterOf(column.name());
  }

  @Override
  public boolean mayPass(byte[] filter) {
    return requirement.isMet(term -> BloomFilter.mayContain(filter, term));
  }
}
