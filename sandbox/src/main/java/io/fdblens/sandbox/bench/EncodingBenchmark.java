package io.fdblens.sandbox.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.label.Labeler;
import io.fdblens.ingester.row.AttemptBlock;
import io.fdblens.ingester.row.AttemptRows;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.Directories;
import io.fdblens.sandbox.traffic.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Decodes, labels and encodes a capture's records into one batch, on one core. */
@State(Scope.Thread)
@Fork(
    value = 2,
    // As bin/fdblens starts Java to read a capture.
    jvmArgs = {
      "-XX:MaxInlineLevel=6",
      "-XX:FreqInlineSize=120",
      "-XX:InlineSmallCode=800",
      "-Xmx240m",
      "-Xms240m",
      "-XX:MaxNewSize=64m",
      "-XX:+UseSerialGC",
      "-XX:+UseTransparentHugePages"
    })
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 4, time = 1)
public class EncodingBenchmark {
  private static final int RECORDS_IN_PAGE = 2000;

  @Param("")
  public String capture = "";

  private final List<ProfileRecord> records = new ArrayList<>();
  private final Labeler labeler =
      new Labeler(Specs.config(Map.of("prefixes", Workload.SHOP.prefixes())), List.of());

  /** JMH reports each field as a rate. */
  @State(Scope.Thread)
  @AuxCounters
  public static class Counter {
    public long events;
    public double cpuSeconds;
  }

  @Setup
  public void read() {
    try (CaptureFile file = new CaptureFile(Path.of(capture))) {
      labeler.setDirectories(null, Directories.scan(file, row -> {}).directories().values());
      Records.visit(file, records::add);
    }
  }

  @Benchmark
  public long transcribe(Counter counter) {
    double cpu = ProcessUsage.cpuSeconds(ProcessHandle.current().pid());
    AttemptRows rows = new AttemptRows(false);
    AttemptBlock block = new AttemptBlock();
    for (List<ProfileRecord> page : Lists.partition(records, RECORDS_IN_PAGE)) {
      if (labeler.needsPreview(page.size(), index -> preview(page.get(index)))) {
        page.forEach(this::preview);
        labeler.learn();
      }
      for (ProfileRecord record : page) {
        Attempt attempt = Records.decode(record);
        if (!attempt.byProfiler()) {
          checkState(!labeler.opensNewStore(attempt), "The capture must have no record stores");
          block.add(rows.of(record, attempt, labeler.label(attempt, record.debugId()), 0.25, 0));
        }
      }
    }
    labeler.drainNames();
    counter.events += block.events();
    counter.cpuSeconds += ProcessUsage.cpuSeconds(ProcessHandle.current().pid()) - cpu;
    NativeBlock encoded = block.finish(Bytes.EMPTY);
    long size = encoded.size();
    encoded.release();
    return size;
  }

  private void preview(ProfileRecord record) {
    Attempt attempt = Records.decode(record);
    if (!attempt.byProfiler()) {
      labeler.preview(attempt, record.debugId());
    }
  }

  static void measure(Path capture, ResultTable targets) throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(EncodingBenchmark.class.getName())
            .param("capture", capture.toString())
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true);
    var results = new Runner(options.build()).runSingle().getSecondaryResults();
    Result<?> events = requireNonNull(results.get("events"));
    double cores = requireNonNull(results.get("cpuSeconds")).getScore();
    targets.add(
        "Decode, label and encode `release-2` (JMH)",
        "3 million events/s",
        "%.2f ± %.2f million (%.2f a CPU second)"
            .formatted(
                events.getScore() / 1e6,
                events.getScoreError() / 1e6,
                events.getScore() / cores / 1e6),
        "",
        ResultTable.verdict(events.getScore() >= 3e6));
  }
}
