package io.fdblens.core.clickhouse;

import com.clickhouse.client.api.ServerException;
import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import io.fdblens.core.Problem;
import java.io.EOFException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Turns the client's exceptions into one line that names the cause. */
final class ClientErrors {
  static final String SCHEMA_MISSING = "SchemaMissing";
  static final String UNREACHABLE = "ClickHouseUnreachable";
  static final String REDIRECTED = "ClickHouseRedirected";
  static final String DENIED = "ClickHouseAccessDenied";
  static final String ERROR = "ClickHouseError";

  /** Our statements fail with throwIf(..., 'Reason: message'), which becomes the problem. */
  private static final Pattern THROWN = Pattern.compile("Exception: (\\w+): ([^:]+)");

  private ClientErrors() {}

  static Problem explain(Exception failure, Endpoint endpoint) {
    String at = "ClickHouse at " + endpoint.url();
    Throwable root = Throwables.getRootCause(failure);
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof Problem explained) {
        return explained;
      }
      if (cause instanceof ServerException answer) {
        return explain(answer, at, endpoint);
      }
      // The client has no type for the statuses that ClickHouse itself never sends.
      String message = String.valueOf(cause.getMessage());
      if (message.equals("Unexpected result status 413")) {
        return new Problem(
            ClickHouse.TOO_LARGE,
            "a proxy in front of %s refused a request as too large (HTTP 413); raise its limit on the body's size"
                .formatted(at),
            failure);
      }
      // A redirect that is followed arrives as a GET with no query, which ClickHouse answers "Ok."
      if (message.startsWith("Unexpected result status 30")
          || message.startsWith("Unrecognized token 'Ok'")) {
        return redirected(at, failure);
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
        UNREACHABLE,
        "cannot reach %s (%s); check the URL, which must name the HTTP port, and that the server is up"
            .formatted(at, root instanceof UnknownHostException ? "unknown host" : summary(root)),
        failure);
  }

  private static Problem explain(ServerException answer, String at, Endpoint endpoint) {
    Matcher thrown = THROWN.matcher(String.valueOf(answer.getMessage()));
    if (answer.getCode() == 395 && thrown.find()) {
      return new Problem(thrown.group(1), at + " " + thrown.group(2), answer);
    }
    if (answer.getCode() == 62 && summary(answer).contains("Empty query")) {
      return redirected(at, answer);
    }
    if (answer.getCode() == ServerException.CODE_UNKNOWN
        && Set.of(401, 403).contains(answer.getTransportProtocolCode())) {
      return loginRefused("a proxy in front of " + at, answer);
    }
    return switch (answer.getCode()) {
      case 192, 193, 194, 516 -> loginRefused(at, answer);
      case 164, 497 -> new Problem(DENIED, at + " denied access: " + summary(answer), answer);
      case 60, 81 ->
          new Problem(
              SCHEMA_MISSING,
              "%s has no fdblens schema in the database %s: %s"
                  .formatted(at, endpoint.database(), summary(answer)),
              answer);
      case ServerException.CODE_UNKNOWN ->
          new Problem(
              UNREACHABLE,
              "the server at %s answered HTTP %d and not as ClickHouse does; check that the URL names ClickHouse's HTTP port"
                  .formatted(endpoint.url(), answer.getTransportProtocolCode()),
              answer);
      default -> new Problem(ERROR, at + " failed: " + summary(answer), answer);
    };
  }

  private static Problem loginRefused(String by, Exception cause) {
    return new Problem(
        "ClickHouseLoginRefused",
        by + " refused the login; check the user name and the password",
        cause);
  }

  private static Problem redirected(String at, Exception cause) {
    return new Problem(
        REDIRECTED,
        "a proxy in front of %s redirects requests; give the URL that it redirects to"
            .formatted(at),
        cause);
  }

  private static String summary(Throwable failure) {
    String message = failure.getMessage();
    return message == null
        ? failure.getClass().getSimpleName()
        : Ascii.truncate(message.replaceAll("\\(queryId= ?[^)]*\\)", ""), 400, "...");
  }
}
