package io.fdblens.sandbox.pods;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Probe;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One probe of one run of a container. A probe that is absent, or not HTTP, always passes. */
final class HttpProbe {
  private static final Duration RETRY_INTERVAL = Duration.ofMillis(250);
  private static final int TIMEOUT_MILLIS = 5_000;

  private final @Nullable URI uri;
  private final Duration period;
  private final Duration tolerance;
  private Instant due = Instant.now();
  private @Nullable Instant failingSince;
  private boolean passed;

  HttpProbe(@Nullable Probe probe, Container container, ContainerLauncher launcher) {
    if (probe == null || probe.getHttpGet() == null) {
      uri = null;
      period = tolerance = Duration.ZERO;
      passed = true;
      return;
    }
    String address = launcher.address(port(probe.getHttpGet().getPort(), container));
    uri = URI.create("http://" + address + probe.getHttpGet().getPath());
    period = Duration.ofSeconds(probe.getPeriodSeconds());
    tolerance = period.multipliedBy(probe.getFailureThreshold());
    due = due.plusSeconds(Objects.requireNonNullElse(probe.getInitialDelaySeconds(), 0));
  }

  /** Probes if it is time to. A failing probe is tried more often than a kubelet would. */
  void poll() {
    Instant now = Instant.now();
    if (uri == null || now.isBefore(due)) {
      return;
    }
    if (answers(uri)) {
      passed = true;
      failingSince = null;
      due = now.plus(period);
    } else {
      failingSince = Objects.requireNonNullElse(failingSince, now);
      due = now.plus(RETRY_INTERVAL);
    }
  }

  /** Whether it has passed, and not failed since. */
  boolean passing() {
    return passed && !failed();
  }

  /** Whether it has kept failing for as long as its threshold allows. */
  boolean failed() {
    return failingSince != null && Instant.now().isAfter(failingSince.plus(tolerance));
  }

  private static boolean answers(URI uri) {
    try {
      var connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      int status = connection.getResponseCode();
      connection.disconnect();
      return status < HttpURLConnection.HTTP_BAD_REQUEST;
    } catch (IOException e) {
      return false;
    }
  }

  private static int port(IntOrString port, Container container) {
    return port.getIntVal() != null
        ? port.getIntVal()
        : container.getPorts().stream()
            .filter(declared -> port.getStrVal().equals(declared.getName()))
            .findAny()
            .get()
            .getContainerPort();
  }
}
