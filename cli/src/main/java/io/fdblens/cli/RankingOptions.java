package io.fdblens.cli;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import picocli.CommandLine.Option;

/** How long each ranking is, as a mixin. */
final class RankingOptions {
  @Option(
      names = "--top",
      paramLabel = "N",
      defaultValue = "10",
      description = "Rows in each ranking, up to 1000. Default: 10.")
  private int top;

  int top() {
    if (top < 1 || top > 1000) {
      throw new Problem(BadInput.USAGE, "--top must be between 1 and 1000");
    }
    return top;
  }
}
