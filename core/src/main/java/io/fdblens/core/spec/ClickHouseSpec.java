package io.fdblens.core.spec;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Topology;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where the history is kept. */
public record ClickHouseSpec(
    @Field(
            value =
                "ClickHouse's HTTP interface, such as http://clickhouse.analytics:8123. Leave it out to use the ClickHouse that the operator was installed with.",
            maxLength = 512,
            pattern = Endpoint.URL,
            hint = URL_HINT)
        @Nullable String url,
    @Field(
            value =
                "The database, which is created if it is missing. Default: the operator's, or fdb_profiles.",
            defaultInCrd = false,
            byDefault = "fdb_profiles",
            maxLength = 128,
            pattern = "^[A-Za-z0-9_][A-Za-z0-9_-]*$",
            hint = "must be letters, digits, '_' and '-', and not start with '-'")
        String database,
    @Field("The Secret that holds the login. Without it, the user is default, with no password.")
        @Nullable Credentials credentialsSecretRef,
    @Field("The PEM certificates to trust for an https URL, in place of the public authorities.")
        @Nullable Ca ca,
    @Field("For a sharded or replicated ClickHouse. Leave it out for one server.")
        @Nullable TopologySpec topology) {

  static final String URL_HINT =
      "must be ClickHouse's HTTP interface, such as http://host:8123 or https://host:8443, with a"
          + " port up to 65535 and no login or query in it; put the login in credentialsSecretRef";

  /** A bare host name means a Service in the resource's namespace. This names it from any other. */
  public static String qualified(String url, String namespace) {
    return url.replaceFirst(
        "^(https?://(?!localhost(?:[:/]|$))[A-Za-z][\\w-]*)(?=[:/]|$)", "$1." + namespace + ".svc");
  }

  /** The servers, each at the URL that {@code reach} makes of the one written here. */
  public Topology servers(UnaryOperator<String> reach) {
    return topology == null
        ? Topology.SINGLE
        : new Topology(
            topology.cluster(),
            topology.replicated(),
            topology.nodes().stream().map(reach).toList());
  }

  public record Credentials(
      @Field(
              value = "The Secret's name, in this resource's namespace.",
              required = true,
              pattern = KeyRef.NAME,
              hint = KeyRef.NAME_HINT)
          String name,
      @Field(
              value = "The key that holds the user name.",
              byDefault = "username",
              pattern = KeyRef.KEY,
              hint = KeyRef.KEY_HINT)
          String usernameKey,
      @Field(
              value = "The key that holds the password.",
              byDefault = "password",
              pattern = KeyRef.KEY,
              hint = KeyRef.KEY_HINT)
          String passwordKey) {}

  @Rule(
      kind = Rule.Kind.EXACTLY_ONE,
      fields = {"configMapKeyRef", "secretKeyRef"},
      message = "give exactly one of configMapKeyRef and secretKeyRef")
  public record Ca(
      @Field("A ConfigMap key that holds the certificates.") @Nullable KeyRef configMapKeyRef,
      @Field("A Secret key that holds the certificates.") @Nullable KeyRef secretKeyRef) {}

  @Rule(
      kind = Rule.Kind.AT_LEAST_ONE,
      fields = {"nodes"},
      message = "list the URL of every ClickHouse node under nodes")
  public record TopologySpec(
      @Field(
              value = "The cluster's name in ClickHouse's remote_servers.",
              required = true,
              pattern = "^[A-Za-z0-9_-]+$",
              hint = "must be letters, digits, '_' and '-'")
          String cluster,
      @Field(value = "Whether tables use the Replicated engines.", byDefault = "false")
          boolean replicated,
      @Field(
              value = "The HTTP URL of every node. The schema is applied to each.",
              maxLength = 512,
              pattern = Endpoint.URL,
              hint = URL_HINT)
          List<String> nodes) {}
}
