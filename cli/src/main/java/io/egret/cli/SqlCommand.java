package io.egret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.cli.output.Format;
import io.egret.jdbc.EgretDriver;
import io.egret.sql.Scripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlline.SqlLine;

@Command(
    name = "sql",
    description =
        "Run statements. With none, open sqlline on a terminal, or else read standard input.")
final class SqlCommand extends Subcommand {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  @Parameters(paramLabel = "STATEMENTS", description = "With ; between them.")
  private List<String> scripts = new ArrayList<>();

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Read the statements from a UTF-8 file.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (default), csv, json, or chart for numbers against time.")
  private Format format = Format.TABLE;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of buckets, of times without one and of the output (default: UTC).")
  private ZoneId zone = ZoneId.of("UTC");

  @Override
  boolean run() throws IOException, SQLException {
    if (file != null && !scripts.isEmpty()) {
      throw wrongUsage("Give either statements or --file");
    }
    if (file == null && scripts.isEmpty() && Terminal.isPresent()) {
      return interact();
    }
    List<String> statements = new ArrayList<>();
    for (String script : scripts.isEmpty() ? List.of(readScript()) : scripts) {
      statements.addAll(Scripts.split(script));
    }
    try (Connection connection = target().jdbc(err(), zone)) {
      StatementRunner runner = new StatementRunner(connection, format, zone, out(), err());
      for (String statement : statements) {
        runner.run(statement);
      }
    }
    return true;
  }

  private String readScript() throws IOException {
    String script =
        file == null ? new String(System.in.readAllBytes(), UTF_8) : Files.readString(file);
    return script.startsWith(BYTE_ORDER_MARK) ? script.substring(1) : script;
  }

  private boolean interact() throws IOException, SQLException {
    // sqlline would stay open without a connection, and report the failure as a stack trace.
    target().jdbc(err(), zone).close();
    // sqlline prints timestamps in the JVM's zone.
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    String[] arguments = {
      "-d",
      EgretDriver.class.getName(),
      "-u",
      Target.jdbcUrl(zone),
      "--connectInteractionMode=notAskCredentials",
      "--isolation=TRANSACTION_READ_COMMITTED",
      "--outputformat=" + format.sqllineName(),
      "--prompt=egret> ",
      "--verbose=" + target().verbose
    };
    return SqlLine.start(arguments, null, true) == SqlLine.Status.OK;
  }
}
