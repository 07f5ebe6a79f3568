package io.egret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.cli.terminal.StandardError;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ScopeType;

/**
 * The entry point of the {@code egret} command. It exits with 0 for success, 1 for a failure, or 2
 * for wrong usage.
 *
 * <p>It has no lambda over picocli's types. Their class files are so old that one would keep them
 * out of the class data archive, which costs each command a tenth of a second.
 */
@Command(
    name = "egret",
    description = "A schemaless log and time-series store on HBase and Phoenix.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Main {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          DemoCommand.class,
          LoadCommand.class,
          SqlCommand.class,
          GrepCommand.class,
          TailCommand.class,
          PackCommand.class,
          VerifyCommand.class,
          ExpireCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          ReplicateCommand.class,
          StandbyCommand.class,
          PromoteCommand.class,
          RowkeyCommand.class,
          HBaseShellCommand.class,
          UserCommand.class,
          TokenCommand.class,
          InstallCommand.class,
          ServeCommand.class,
          StartCommand.class,
          StopCommand.class,
          StatusCommand.class);
  @CommandLine.Mixin final Target target = new Target();

  private Main() {}

  public static void main(String[] arguments) {
    String subcommand = arguments.length == 0 ? "" : arguments[0];
    Preload.startFor(subcommand);
    // Not System.out, which would hide that the reader of a pipe has gone.
    PrintWriter out = writerOn(FileDescriptor.out, false);
    PrintWriter err = writerOn(FileDescriptor.err, true);
    StandardError.install();
    Main main = new Main();
    ErrorReporter errors = new ErrorReporter(main.target);
    int status =
        commandLineFor(main, subcommand)
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            // A file may be named @something.
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(errors)
            .setExecutionExceptionHandler(errors)
            .execute(arguments);
    out.flush();
    main.target.disconnect();
    System.exit(status);
  }

  /**
   * Picocli reads every subcommand's options by reflection, so it gets only the one that is named.
   */
  private static CommandLine commandLineFor(Main main, String firstArgument) {
    // Looking for Groovy would open every jar.
    System.setProperty("picocli.disable.closures", "true");
    // No option has these types, and the first three each set up a formatter when they are loaded.
    System.setProperty(
        "picocli.converters.excludes", "java.time.(Year|YearMonth|MonthDay),java.sql..*");
    CommandLine command = new CommandLine(main);
    Optional<Class<?>> named =
        SUBCOMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(firstArgument))
            .findFirst();
    if (named.isPresent()) {
      command.addSubcommand(named.get());
    } else {
      for (Class<?> type : SUBCOMMANDS) {
        command.addSubcommand(type);
      }
      // These two describe all the others.
      command.addSubcommand(HelpCommand.class);
      command.addSubcommand("completion", AutoComplete.GenerateCompletion.class);
    }
    // Last, since a new subcommand would ask its parent's provider at once.
    provideVersion(command);
    return command;
  }

  private static void provideVersion(CommandLine command) {
    command.getCommandSpec().versionProvider(new Version());
    for (CommandLine subcommand : command.getSubcommands().values()) {
      provideVersion(subcommand);
    }
  }

  private static PrintWriter writerOn(FileDescriptor descriptor, boolean flushesLines) {
    return new PrintWriter(
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8)),
        flushesLines);
  }
}
