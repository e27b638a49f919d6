package io.fdblens.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.fdblens.core.spec.Field;

/**
 * A condition, as the Kubernetes API conventions define it. Its type and status are strings, so
 * that one written by another release or tool can still be read.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Condition(
    @Field(
            value =
                "Ready, Reconciling, Stalled, SchemaReady, IngesterReady, ProfilingConfigured or HistoryComplete.",
            required = true)
        String type,
    @Field(value = "True, False or Unknown.", required = true) String status,
    @Field(value = "The cause, as one word.", required = true, maxLength = 1024) String reason,
    @Field(value = "The cause and the remedy.", required = true, maxLength = 32768) String message,
    @Field(value = "The generation that this condition is about.", required = true)
        long observedGeneration,
    @Field(value = "When the status last flipped.", required = true) String lastTransitionTime) {
  public boolean is(ConditionStatus wanted) {
    return status.equals(wanted.toString());
  }
}
