package io.fdblens.operator.api;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.fdblens.core.spec.Specs;
import java.time.Instant;
import java.util.Map;

/**
 * The spec stays untyped here and is bound while reconciling. One resource that cannot be read
 * would otherwise stop the informer for all.
 */
@Group(Specs.GROUP)
@Version(Specs.VERSION)
public final class ProfileAnalyzer extends CustomResource<Map<String, Object>, AnalyzerStatus>
    implements Namespaced {
  /** The longest name that leaves room for a Job's suffix within a label's 63 characters. */
  public static final int MAX_NAME_LENGTH = 53;

  public static final String NAME_TOO_LONG =
      "shorten metadata.name to "
          + MAX_NAME_LENGTH
          + " characters, since the Job is named after it";

  private static final long serialVersionUID = 1L;

  public String name() {
    return getMetadata().getName();
  }

  public String namespace() {
    return getMetadata().getNamespace();
  }

  public String uid() {
    return getMetadata().getUid();
  }

  public long generation() {
    return getMetadata().getGeneration();
  }

  public Instant created() {
    return Instant.parse(getMetadata().getCreationTimestamp());
  }

  /** The status as last written, which is never null. */
  public AnalyzerStatus reported() {
    return getStatus() == null ? AnalyzerStatus.NONE : getStatus();
  }
}
