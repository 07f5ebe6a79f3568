package io.egret.cli;

import io.egret.cli.output.ControlCharacters;
import io.egret.cli.sql.ThinClient;
import io.egret.store.client.ErrorMessages;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Prints a command's failure or wrong usage as a short message. */
final class ErrorReporter implements IParameterExceptionHandler, IExecutionExceptionHandler {
  private final Target target;

  ErrorReporter(Target target) {
    this.target = target;
  }

  @Override
  public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
    report(failure, command.getErr(), target);
    return command.getCommandSpec().exitCodeOnExecutionException();
  }

  @Override
  public int handleParseException(ParameterException problem, String[] arguments) {
    CommandLine command = problem.getCommandLine();
    command
        .getErr()
        .println("error: " + ErrorMessages.withoutClassNames(String.valueOf(problem.getMessage())));
    UnmatchedArgumentException.printSuggestions(problem, command.getErr());
    command.getErr().println("See: " + command.getCommandSpec().qualifiedName() + " --help");
    return ExitCode.USAGE;
  }

  static void report(Exception failure, PrintWriter err, Target target) {
    err.println("error: " + ControlCharacters.escapeKeepingLines(describe(failure, target)));
    if (target.verbose) {
      failure.printStackTrace(err);
    }
  }

  private static String describe(Exception failure, Target target) {
    Optional<String> death = Optional.empty();
    try {
      death = target.death();
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    return death
        .or(() -> ThinClient.messageIn(failure))
        .orElseGet(() -> ErrorMessages.describe(failure));
  }
}
