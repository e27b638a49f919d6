package io.fdblens.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.fdblens.core.spec.Field;

/** A condition by the Kubernetes API conventions. */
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
  public static final String READY = "Ready";
  public static final String RECONCILING = "Reconciling";
  public static final String STALLED = "Stalled";
  public static final String SCHEMA = "SchemaReady";
  public static final String INGESTER = "IngesterReady";
  public static final String PROFILING = "ProfilingConfigured";
  public static final String HISTORY = "HistoryComplete";
}
