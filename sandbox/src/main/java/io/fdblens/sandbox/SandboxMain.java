package io.fdblens.sandbox;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.fabric8.kubernetes.client.dsl.internal.VersionUsageUtils;
import io.fdblens.core.Problem;
import io.fdblens.sandbox.bench.BenchCommand;
import io.fdblens.sandbox.demo.DemoCommand;
import io.fdblens.sandbox.drill.DrillCommand;
import io.fdblens.sandbox.fleet.FleetCommand;
import io.fdblens.sandbox.incident.IncidentsCommand;
import io.fdblens.sandbox.manifests.ManifestsCommand;
import io.fdblens.sandbox.shop.ShopCommand;
import io.fdblens.sandbox.traffic.GenerateCommand;
import java.io.UncheckedIOException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The commands that need a checkout. The launcher at its root sends them here by name. */
@Command(
    name = "./fdblens",
    description = "These commands run only from a checkout.",
    subcommands = {
      BenchCommand.class,
      DemoCommand.class,
      DrillCommand.class,
      FleetCommand.class,
      GenerateCommand.class,
      IncidentsCommand.class,
      ManifestsCommand.class,
      ShopCommand.class
    })
public final class SandboxMain {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private SandboxMain() {}

  public static void main(String[] args) {
    // The client would warn that our own resource is an alpha.
    ((Logger) LoggerFactory.getLogger(VersionUsageUtils.class)).setLevel(Level.ERROR);
    System.exit(
        new CommandLine(new SandboxMain())
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  if (failure instanceof Problem
                      || failure instanceof IllegalStateException
                      || failure instanceof UncheckedIOException) {
                    System.err.println(failure.getMessage());
                    return 1;
                  }
                  throw failure;
                })
            .execute(args));
  }
}
