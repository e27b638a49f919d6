package io.fdblens.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fdblens.core.spec.Field;
import org.jspecify.annotations.Nullable;

/** What a resource works on. It is kept in the status, so that it outlives the operator. */
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Claim(
    @Field("A hash of the ClickHouse URL, its database and the cluster name.")
        @Nullable String history,
    @Field("A hash of the connection string.") @Nullable String connection,
    @Field(
            "A hash of the connection string's description, which survives a change of coordinators.")
        @Nullable String description,
    @Field("The FoundationDB database that the ingester last saw.") @Nullable String databaseId,
    @Field("The connection through which it saw that database.") @Nullable String seenThrough) {

  /** The database behind today's connection string, if the ingester has seen it. */
  public @Nullable String confirmedDatabase() {
    return connection != null && connection.equals(seenThrough) ? databaseId : null;
  }
}
