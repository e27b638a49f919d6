package io.fdblens.cli;

import static java.util.Objects.requireNonNull;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Dispatches to the commands, and turns each failure into one line and an exit code. */
@Command(
    name = "fdblens",
    description = "Keeps and explains the history of FoundationDB's client transaction profiles.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:Done", "1:Failed", "2:Bad usage, configuration or input"})
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          IngestCommand.class,
          DecodeCommand.class,
          CaptureCommand.class,
          ProfilingCommand.class,
          ReportCommand.class,
          AttemptCommand.class,
          TopCommand.class,
          CompareCommand.class,
          ForgetCommand.class,
          ValidateCommand.class,
          OperatorCommand.class);

  private Main() {}

  public static void main(String[] args) {
    // Reading every command's options would add a quarter of a second to each start.
    List<Class<?>> named =
        COMMANDS.stream().filter(type -> args.length > 0 && name(type).equals(args[0])).toList();
    System.exit(commandLine(named.isEmpty() ? COMMANDS : named).execute(args));
  }

  private static String name(Class<?> command) {
    return requireNonNull(command.getAnnotation(Command.class)).name();
  }

  /** For running a command within this process. */
  public static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    CommandLine cli = new CommandLine(new Main());
    commands.forEach(cli::addSubcommand);
    // The commands that reports print filter by names from applications, which may look like flags.
    Optional.ofNullable(cli.getSubcommands().get("report"))
        .ifPresent(report -> report.setAllowOptionsAsOptionParameters(true));
    return cli.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((e, args) -> misused(e))
        .setExecutionExceptionHandler((e, command, parsed) -> failed(e, command));
  }

  private static int misused(ParameterException e) {
    CommandLine command = e.getCommandLine();
    String hint = "; see %s --help".formatted(command.getCommandSpec().qualifiedName());
    String cause = String.valueOf(e.getMessage()).replaceFirst("^Error: ", "");
    return report(new Problem(BadInput.USAGE, cause + hint), command);
  }

  /** Anything else is a bug, and keeps its stack trace. */
  private static int failed(Exception e, CommandLine command) throws Exception {
    if (e instanceof Problem problem) {
      return report(problem, command);
    }
    if (e instanceof IOException || e instanceof UncheckedIOException) {
      Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
      return report(new Problem("FileError", String.valueOf(cause), e), command);
    }
    throw e;
  }

  private static int report(Problem problem, CommandLine command) {
    command.getErr().println("fdblens: " + problem.getMessage());
    String terminationLog = System.getenv("FDBLENS_TERMINATION_LOG");
    if (terminationLog != null) {
      try {
        Files.writeString(Path.of(terminationLog), problem.reason() + ": " + problem.getMessage());
      } catch (IOException e) {
        command.getErr().println("fdblens: cannot write " + terminationLog);
      }
    }
    return problem.isBadInput() ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"fdblens " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
