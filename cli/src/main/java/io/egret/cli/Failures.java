package io.egret.cli;

import io.egret.store.Causes;

import io.egret.cli.output.Controls;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports what went wrong in a few plain words, and returns the exit status. */
final class Failures {
  private Failures() {}

  static int wrongUsage(ParameterException problem, String[] arguments) {
    CommandLine command = problem.getCommandLine();
    command
        .getErr()
        .println("error: " + Causes.withoutClassNames(String.valueOf(problem.getMessage())));
    UnmatchedArgumentException.printSuggestions(problem, command.getErr());
    command.getErr().println("See: " + command.getCommandSpec().qualifiedName() + " --help");
    return ExitCode.USAGE;
  }

  static int report(Exception failure, PrintWriter err, boolean verbose) {
    err.println("error: " + Controls.escapeKeepingLines(Causes.describe(failure)));
    if (verbose) {
      failure.printStackTrace(err);
    }
    return ExitCode.SOFTWARE;
  }
}

