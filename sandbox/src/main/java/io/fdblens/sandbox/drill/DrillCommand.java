package io.fdblens.sandbox.drill;

import io.fdblens.sandbox.StartedServers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** Exits with 1 if a check fails. */
@Command(
    name = "drill",
    showDefaultValues = true,
    description = "Break a live system in eleven ways, then check that no record went unaccounted.")
public final class DrillCommand implements Callable<Integer> {
  @Option(
      names = "--minutes",
      paramLabel = "N",
      description = "How long to go on. Every fault is injected at least once.")
  private int minutes = 30;

  @Option(
      names = "--only",
      paramLabel = "WORD",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "Inject only the faults whose names contain a word, such as Overload,traffic.")
  private List<String> words = new ArrayList<>();

  @Override
  public Integer call() {
    try (StartedServers started = new StartedServers()) {
      started.keepFiles();
      System.out.println("Logs and data stay in " + started.directory().path());
      List<String> broken =
          new Drill(new DrillEnvironment(started), words).run(Duration.ofMinutes(minutes));
      System.out.println(broken.isEmpty() ? "Every promise held." : "These promises were broken:");
      broken.forEach(System.out::println);
      return broken.isEmpty() ? 0 : 1;
    }
  }
}
