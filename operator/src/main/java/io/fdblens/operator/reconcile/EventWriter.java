package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes an event and a log line. A refused event, as in a terminating namespace, stops nothing.
 */
record EventWriter(KubernetesClient client) {
  private static final Logger LOG = LoggerFactory.getLogger(EventWriter.class);

  void normal(HasMetadata object, String reason, String message) {
    LOG.info(
        "{}/{}: {}: {}",
        object.getMetadata().getNamespace(),
        object.getMetadata().getName(),
        reason,
        message);
    create(object, "Normal", reason, message);
  }

  void warning(HasMetadata object, String reason, String message) {
    LOG.warn(
        "{}/{}: {}: {}",
        object.getMetadata().getNamespace(),
        object.getMetadata().getName(),
        reason,
        message);
    create(object, "Warning", reason, message);
  }

  private void create(HasMetadata object, String type, String reason, String message) {
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    try {
      client
          .resource(
              new EventBuilder()
                  .withNewMetadata()
                  .withGenerateName(object.getMetadata().getName() + "-")
                  .withNamespace(object.getMetadata().getNamespace())
                  .endMetadata()
                  .withNewInvolvedObject()
                  .withApiVersion(object.getApiVersion())
                  .withKind(object.getKind())
                  .withNamespace(object.getMetadata().getNamespace())
                  .withName(object.getMetadata().getName())
                  .withUid(object.getMetadata().getUid())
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
