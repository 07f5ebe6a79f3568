package io.egret.block.extract;

import io.egret.block.Block;
import io.egret.block.BlockView;
import io.egret.event.Reserved;
import io.egret.match.WorkLimit;
import io.egret.query.Extraction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An extraction, ready to run on the blocks of one scan. For one thread. */
public final class BlockExtraction {
  private final Extraction extraction;
  private final WorkLimit limit;
  private final Set<String> named = new LinkedHashSet<>();
  private final Set<Extraction.Misfit> misfits = new LinkedHashSet<>();

  /** Only these columns are ever computed. */
  public BlockExtraction(Extraction extraction, Collection<String> columns, WorkLimit limit) {
    this.extraction = extraction;
    this.limit = limit;
    named.addAll(columns);
    extraction.applies().forEach(applied -> named.add(applied.source()));
    named.removeIf(Reserved::contains);
  }

  public BlockView over(Block block) {
    List<Derivation> derivations = new ArrayList<>();
    if (!named.isEmpty() && !extraction.datatypes().isEmpty()) {
      derivations.add(new DatatypeFields(block, extraction, named, limit, misfits::add));
    }
    for (int apply = 0; apply < extraction.applies().size(); apply++) {
      derivations.add(
          new AppliedFields(block, apply, extraction.applies().get(apply), named, limit));
    }
    BlockView view = block;
    for (Derivation derivation : derivations) {
      view = derivation.columns().isEmpty() ? view : new DerivedView(view, derivation);
    }
    return view;
  }

  /** The values met since the last call that were not of their field's sampled type. */
  public List<Extraction.Misfit> takeMisfits() {
    List<Extraction.Misfit> taken = List.copyOf(misfits);
    misfits.clear();
    return taken;
  }
}
