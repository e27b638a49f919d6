package io.fdblens.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fdblens.core.spec.Field;
import org.jspecify.annotations.Nullable;

/**
 * The cluster name and the FoundationDB database that a resource holds, and that no other may take.
 * A part that it does not hold is null. It is kept in the status, so that it outlives the operator.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Claim(
    @Field("A hash of the ClickHouse URL, its database and the cluster name.")
        @Nullable String history,
    @Field("A hash of the connection string.") @Nullable String connection,
    @Field(
            "A hash of the connection string's description, which survives a change of coordinators.")
        @Nullable String description,
    @Field("The FoundationDB database that the ingester last saw. Empty if it has no id.")
        @Nullable String databaseId,
    @Field("The connection through which it saw that database.") @Nullable String seenThrough,
    @Field("Whether an ingester has stored that database's profiles under this cluster name.")
        @Nullable Boolean stored,
    @Field("A database that the ingester saw, and that this resource does not hold.")
        @Nullable Seen unclaimed) {
  public static final Claim NONE = new Claim(null, null, null, null, null, null, null);

  /** The database behind a connection string. A stalled resource has no ingester to ask again. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Seen(
      @Field("A hash of the connection string.") String connection,
      @Field("The database that it led to.") String databaseId) {}

  /** The database behind the connection that it holds, if the ingester has seen it. */
  public @Nullable String confirmedDatabase() {
    return connection != null && connection.equals(seenThrough) ? databaseId : null;
  }

  /** The database that an ingester last saw through this connection, if one has. */
  public @Nullable String databaseBehind(@Nullable String wanted) {
    if (unclaimed != null && unclaimed.connection().equals(wanted)) {
      return unclaimed.databaseId();
    }
    return wanted != null && wanted.equals(seenThrough) ? databaseId : null;
  }

  public boolean storesProfiles() {
    return Boolean.TRUE.equals(stored);
  }
}
