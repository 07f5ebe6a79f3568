package io.egret.benchmarks.suite;

import io.egret.benchmarks.data.DataSet;
import io.egret.benchmarks.data.WebLog;
import io.egret.benchmarks.engine.Egret;
import io.egret.benchmarks.engine.Phoenix;
import io.egret.benchmarks.harness.Bench;
import io.egret.benchmarks.query.EngineKind;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Computes a new field for every event of the access log, in Egret and in Phoenix. */
record UpdateComparison(Workspace workspace, Verdicts verdicts) {
  void run() throws Exception {
    DataSet web = new WebLog(workspace.events);
    Egret egret = workspace.egret;
    // A copy, so that the set which the queries read stays as it was loaded.
    workspace.once(EngineKind.EGRET, "updated", "default", () -> egret.loadAs("updated", web));
    Timing egrets =
        Timing.thrice(
            () -> egret.execute("UPDATE updated SET tier = NULL"),
            () -> egret.execute("UPDATE updated SET tier = bytes + 1"));
    Bench.report("- Egret: %s ms", egrets);

    AtomicLong expected = new AtomicLong();
    int bytes = web.indexOf("bytes");
    web.generate(
        (line, values) -> expected.addAndGet(values[bytes] instanceof Integer n ? n + 1 : 0));
    checkSum(
        "Egret", Bench.count(egret.connection(), "SELECT sum(tier) FROM updated"), expected.get());

    if (workspace.options.peers.contains(EngineKind.PHOENIX)) {
      try (Phoenix phoenix = new Phoenix(workspace.bench)) {
        workspace.ensureLoaded(phoenix, web);
        workspace.forget(EngineKind.PHOENIX, web.name());
        Timing peers =
            Timing.once(
                () ->
                    phoenix.execute(
                        "UPSERT INTO plain_web (t, seq, tier) SELECT t, seq, bytes + 1 FROM plain_web"));
        Bench.report("- Phoenix: %s ms", peers);
        checkSum(
            "Phoenix",
            Bench.count(phoenix.connection(), "SELECT sum(tier) FROM plain_web"),
            expected.get());
        // HBase would compact the updated table for minutes, and slow the parts that follow.
        phoenix.execute("DROP TABLE plain_web");
        verdicts.atLeast("UPDATE", "Phoenix / Egret", peers.median() / egrets.median(), 20, 50);
      }
    }
  }

  private void checkSum(String engine, long found, long expected) {
    if (found != expected) {
      verdicts.check(
          "UPDATE",
          engine + "'s sum of the new field",
          Optional.of(found + " instead of " + expected));
    }
  }
}
