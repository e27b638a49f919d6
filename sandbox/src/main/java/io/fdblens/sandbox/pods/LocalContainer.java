package io.fdblens.sandbox.pods;

import static java.time.temporal.ChronoUnit.SECONDS;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fdblens.engine.Child;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts, probes and restarts one container. Only its pod's thread calls {@link #step}. */
final class LocalContainer {
  // A kubelet goes from ten seconds to five minutes, which no test could wait for.
  private static final int LONGEST_BACK_OFF_SECONDS = 10;
  private static final int MESSAGE_LINES = 80;

  private record Run(Child child, HttpProbe startup, HttpProbe liveness, HttpProbe readiness) {}

  final ContainerLauncher launcher;
  private final Container container;
  private final String restartPolicy;
  private volatile @Nullable Run run;
  private ContainerState state = waiting("PodInitializing", null);
  private ContainerState lastState = new ContainerState();
  private Instant notBefore = Instant.MIN;
  private int starts;
  private boolean started;
  private boolean ready;

  LocalContainer(Container container, String restartPolicy, ContainerLauncher launcher) {
    this.container = container;
    this.restartPolicy = restartPolicy;
    this.launcher = launcher;
  }

  void step() {
    Run current = run;
    if (current == null) {
      if (!finished() && Instant.now().isAfter(notBefore)) {
        start();
      }
    } else if (current.child.process().isAlive()) {
      probe(current);
    } else {
      ended(current.child.process().exitValue());
      if (restartPolicy.equals("Always") || (restartPolicy.equals("OnFailure") && !succeeded())) {
        lastState = state;
        state = waiting("CrashLoopBackOff", "back-off restarting failed container");
        notBefore = Instant.now().plusSeconds(Math.min(2L * starts - 2, LONGEST_BACK_OFF_SECONDS));
      }
    }
  }

  void stop(Duration grace) {
    Run current = run;
    if (current != null) {
      ended(current.child.stop(grace));
    }
  }

  /** Safe from any thread. */
  void kill() {
    Run current = run;
    if (current != null) {
      current.child.kill();
    }
  }

  boolean finished() {
    return state.getTerminated() != null;
  }

  boolean succeeded() {
    return finished() && state.getTerminated().getExitCode() == 0;
  }

  boolean hasRun() {
    return starts > 0;
  }

  boolean ready() {
    return ready;
  }

  ContainerStatus status() {
    return new ContainerStatusBuilder()
        .withName(container.getName())
        .withImage(container.getImage())
        .withImageID("")
        .withState(state)
        .withLastState(lastState)
        .withRestartCount(Math.max(0, starts - 1))
        .withStarted(started)
        .withReady(ready)
        .build();
  }

  static String now() {
    return Instant.now().truncatedTo(SECONDS).toString();
  }

  private void start() {
    try {
      run =
          new Run(
              launcher.launch(),
              new HttpProbe(container.getStartupProbe(), container, launcher),
              new HttpProbe(container.getLivenessProbe(), container, launcher),
              new HttpProbe(container.getReadinessProbe(), container, launcher));
      starts++;
      state = new ContainerStateBuilder().withNewRunning(now()).build();
    } catch (CannotStart e) {
      state = waiting(e.reason, e.getMessage());
      notBefore = Instant.now().plusSeconds(1);
    }
  }

  private void probe(Run current) {
    if (!started) {
      current.startup.poll();
      started = current.startup.passing();
    }
    if (started) {
      current.liveness.poll();
      current.readiness.poll();
      ready = current.readiness.passing();
    }
    if ((started ? current.liveness : current.startup).failed()) {
      current.child.close();
    }
  }

  private void ended(int exitCode) {
    state =
        new ContainerStateBuilder()
            .withNewTerminated()
            .withExitCode(exitCode)
            .withReason(exitCode == 0 ? "Completed" : "Error")
            .withMessage(terminationMessage(exitCode))
            .withStartedAt(state.getRunning().getStartedAt())
            .withFinishedAt(now())
            .endTerminated()
            .build();
    run = null;
    started = ready = false;
  }

  private String terminationMessage(int exitCode) {
    String message = launcher.terminationMessage();
    if (!message.isEmpty()
        || exitCode == 0
        || !container.getTerminationMessagePolicy().equals("FallbackToLogsOnError")) {
      return message;
    }
    List<String> lines = launcher.log().lines().toList();
    return String.join(
        "\n", lines.subList(Math.max(0, lines.size() - MESSAGE_LINES), lines.size()));
  }

  private static ContainerState waiting(String reason, @Nullable String message) {
    return new ContainerStateBuilder().withNewWaiting(message, reason).build();
  }
}
