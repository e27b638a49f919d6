package io.fdblens.core.spec;

/** A spec as Kubernetes needs it, where no flag can supply what it lacks. */
public record ResourceRoot(
    @Field(value = "What to read, how to label it and where to keep it.", required = true)
        Spec spec) {

  @Rule(
      cel = "has(self.spec.clusterFile) || has(self.spec.capture)",
      message = "give spec.clusterFile for a live cluster, or spec.capture for a file")
  boolean hasSource() {
    return spec.clusterFile() != null || spec.capture() != null;
  }
}
