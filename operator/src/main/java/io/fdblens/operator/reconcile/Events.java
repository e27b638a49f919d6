package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.operator.api.ProfileAnalyzer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes an event and a log line. A refused event, as in a terminating namespace, stops nothing.
 */
record Events(KubernetesClient client) {
  private static final Logger LOG = LoggerFactory.getLogger(Events.class);

  void normal(ProfileAnalyzer resource, String reason, String message) {
    LOG.info("{}/{}: {}: {}", resource.namespace(), resource.name(), reason, message);
    create(resource, "Normal", reason, message);
  }

  void warning(ProfileAnalyzer resource, String reason, String message) {
    LOG.warn("{}/{}: {}: {}", resource.namespace(), resource.name(), reason, message);
    create(resource, "Warning", reason, message);
  }

  private void create(ProfileAnalyzer resource, String type, String reason, String message) {
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    try {
      client
          .resource(
              new EventBuilder()
                  .withNewMetadata()
                  .withGenerateName(resource.name() + "-")
                  .withNamespace(resource.namespace())
                  .endMetadata()
                  .withNewInvolvedObject()
                  .withApiVersion(resource.getApiVersion())
                  .withKind(resource.getKind())
                  .withNamespace(resource.namespace())
                  .withName(resource.name())
                  .withUid(resource.uid())
                  .endInvolvedObject()
                  .withNewSource()
                  .withComponent("fdblens-operator")
                  .endSource()
                  .withType(type)
                  .withReason(reason)
                  .withMessage(message)
                  .withFirstTimestamp(now)
                  .withLastTimestamp(now)
                  .withCount(1)
                  .build())
          .create();
    } catch (KubernetesClientException e) {
      LOG.debug("The event was not recorded", e);
    }
  }
}
