package io.fdblens.sandbox.drill;

import io.fdblens.sandbox.Session;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Exits 1 if a promise was broken. */
@Command(
    name = "drill",
    showDefaultValues = true,
    description = "Break a live system in nine ways, then check that no record went unaccounted.")
public final class DrillCommand implements Callable<Integer> {
  @Option(
      names = "--minutes",
      paramLabel = "N",
      description = "How long to go on. Every fault is injected at least once.")
  private int minutes = 30;

  @Override
  public Integer call() {
    try (Session session = new Session()) {
      session.keepFiles();
      System.out.println("Logs and data stay in " + session.directory().path());
      List<String> broken = new Drill(new Site(session)).run(Duration.ofMinutes(minutes));
      System.out.println(broken.isEmpty() ? "Every promise held." : "These promises were broken:");
      broken.forEach(System.out::println);
      return broken.isEmpty() ? 0 : 1;
    }
  }
}
