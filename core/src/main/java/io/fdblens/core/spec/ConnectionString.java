package io.fdblens.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.util.List;
import java.util.regex.Pattern;

/** The one line of a cluster file: {@code description:id@host:port[:tls],...}. */
public final class ConnectionString {
  private static final String PORT =
      "(?:[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])";
  private static final String COORDINATOR =
      "(?:[A-Za-z0-9_.-]+|\\[[0-9A-Fa-f:.]+\\]):" + PORT + "(?::tls)?(?:[(]fromHostname[)])?";

  /**
   * Comment lines may come first. Repeats are bounded, since Java's matcher uses stack for each
   * one.
   */
  static final String PATTERN =
      "^(?:\\s*#[^\\n]*\\n){0,16}\\s*[A-Za-z0-9_]+:[A-Za-z0-9]+@"
          + COORDINATOR
          + "(?:,\\s*"
          + COORDINATOR
          + "){0,63}\\s*$";

  static final String HINT =
      "must be description:id@host:port, with up to 63 more coordinators after commas and :tls after a"
          + " port that uses TLS; a comment needs a line of its own above it";
  static final int MAX_LENGTH = 4096;

  private static final Pattern SPELLING = Pattern.compile(PATTERN);

  private ConnectionString() {}

  /**
   * Returns the connection string in a cluster file's text, without comments and white space. The
   * error does not quote the text, which may come from the wrong key of a Secret.
   */
  public static String parse(String clusterFile) {
    List<String> lines =
        clusterFile
            .replace("\uFEFF", "")
            .lines()
            .map(line -> line.replaceAll("#.*|\\s", ""))
            .filter(line -> !line.isEmpty())
            .toList();
    if (lines.isEmpty()) {
      throw new Problem(BadInput.CLUSTER_FILE, "the cluster file is empty");
    }
    String joined = String.join("", lines);
    if (joined.length() > MAX_LENGTH || !SPELLING.matcher(joined).matches()) {
      throw new Problem(BadInput.CLUSTER_FILE, "the cluster file " + HINT);
    }
    return joined;
  }

  /** A short hash of a parsed connection string, to compare it without showing it. */
  public static String hash(String connectionString) {
    return Hashing.sha256().hashString(connectionString, UTF_8).toString().substring(0, 16);
  }
}
