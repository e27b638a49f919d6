package io.fdblens.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.fdblens.core.spec.Field;

/** The rate that the operator has chosen in place of {@code spec.sampleRate}. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record LoweredRate(
    @Field(value = "spec.sampleRate, halved one or more times.", required = true) double sampleRate,
    @Field(value = "The estimated traffic that it was chosen for.", required = true)
        long attemptsPerSecond,
    @Field(value = "When it was chosen.", required = true) String since) {}
