package io.fdblens.core.clickhouse;

import com.clickhouse.client.api.ServerException;
import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import io.fdblens.core.Problem;
import java.io.EOFException;
import java.net.SocketException;
import java.net.UnknownHostException;
import javax.net.ssl.SSLException;

/** Turns the client's exceptions into one line that names the cause. */
final class Failures {
  static final String SCHEMA_MISSING = "SchemaMissing";

  private Failures() {}

  static Problem explain(Exception failure, Endpoint endpoint) {
    String at = "ClickHouse at " + endpoint.url();
    Throwable root = Throwables.getRootCause(failure);
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof ServerException answer) {
        return explain(answer, at, endpoint);
      }
      // A proxy whose server is down hangs up in the middle of the handshake.
      if (cause instanceof SSLException
          && !(root instanceof EOFException || root instanceof SocketException)) {
        return new Problem(
            "ClickHouseTlsFailed",
            "TLS with %s failed (%s); check the CA, the host name and that the port speaks HTTPS"
                .formatted(at, summary(root)),
            failure);
      }
    }
    return new Problem(
        "ClickHouseUnreachable",
        "cannot reach %s (%s); check the URL, which must name the HTTP port, and that the server is up"
            .formatted(at, root instanceof UnknownHostException ? "unknown host" : summary(root)),
        failure);
  }

  private static Problem explain(ServerException answer, String at, Endpoint endpoint) {
    return switch (answer.getCode()) {
      case 192, 193, 194, 516 ->
          new Problem(
              "ClickHouseLoginRefused",
              "%s refused the login; check the user name and the password".formatted(at),
              answer);
      case 164, 497 ->
          new Problem("ClickHouseAccessDenied", at + " denied access: " + summary(answer), answer);
      case 60, 81 ->
          new Problem(
              SCHEMA_MISSING,
              "%s has no fdblens schema in the database %s: %s"
                  .formatted(at, endpoint.database(), summary(answer)),
              answer);
      case ServerException.CODE_UNKNOWN ->
          new Problem(
              "ClickHouseUnreachable",
              "the server at %s answered HTTP %d and not as ClickHouse does; check that the URL names ClickHouse's HTTP port"
                  .formatted(endpoint.url(), answer.getTransportProtocolCode()),
              answer);
      default -> new Problem("ClickHouseError", at + " failed: " + summary(answer), answer);
    };
  }

  private static String summary(Throwable failure) {
    String message = failure.getMessage();
    return message == null
        ? failure.getClass().getSimpleName()
        : Ascii.truncate(message.replaceAll("\\(queryId= ?[^)]*\\)", ""), 400, "...");
  }
}
