package io.fdblens.sandbox.traffic;

import java.nio.file.Path;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    showDefaultValues = true,
    description = "Write a capture of made-up traffic. The same options give the same file.")
public final class GenerateCommand implements Runnable {
  @Parameters(paramLabel = "OUT")
  private Path file;

  @Option(names = "--workload", description = "One of ${COMPLETION-CANDIDATES}.")
  private Workload workload = Workload.SHOP;

  @Option(names = "--events")
  private long events = 1_000_000;

  @Option(names = "--density", description = "Sampled attempts a second.")
  private double density = Traffic.RECORDED_DENSITY;

  @Option(names = "--start", paramLabel = "TIME")
  private Instant start = Instant.ofEpochSecond(Traffic.NEW_YEAR_2026);

  @Option(names = "--seed")
  private long seed = 1;

  @Override
  public void run() {
    long written = new Traffic(workload, events, density, start.getEpochSecond(), seed).write(file);
    System.out.println("Wrote " + written + " events to " + file);
  }
}
