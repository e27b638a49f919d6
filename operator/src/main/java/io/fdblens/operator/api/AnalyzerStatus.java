package io.fdblens.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fdblens.core.spec.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the operator last observed. */
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record AnalyzerStatus(
    @Field(
            value =
                "The generation that this status is about, or -1 before the operator has seen the resource.",
            byDefault = "-1")
        long observedGeneration,
    @Field("Ready sums up the others and names the cause when it is false.")
        List<Condition> conditions,
    @Field("The sample rate in force on the cluster, as the ingester sees it.")
        @Nullable Double sampleRate,
    @Field("Present while maxSamplesPerSecond keeps the rate below spec.sampleRate.")
        @Nullable LoweredRate loweredRate,
    @Field("How far the ingester is behind the buffer's end. Refreshed at most once a minute.")
        @Nullable Long lagSeconds,
    @Field(
            "The cluster name and the database that this resource holds, and that no other may take.")
        @Nullable Claim claim,
    @Field("When this status was written.") @Nullable String lastUpdateTime) {
  public static final AnalyzerStatus NONE =
      new AnalyzerStatus(-1, List.of(), null, null, null, null, null);

  public AnalyzerStatus {
    conditions = conditions == null ? List.of() : List.copyOf(conditions);
  }

  @JsonIgnore
  public boolean isReady() {
    return condition(ConditionType.READY)
        .filter(ready -> ready.is(ConditionStatus.TRUE))
        .isPresent();
  }

  public Optional<Condition> condition(ConditionType type) {
    return conditions.stream()
        .filter(condition -> condition.type().equals(type.toString()))
        .findFirst();
  }
}
