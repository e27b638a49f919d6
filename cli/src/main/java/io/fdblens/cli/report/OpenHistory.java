package io.fdblens.cli.report;

import io.fdblens.core.clickhouse.ClickHouse;
import java.util.List;

/**
 * One cluster's history, ready to be asked.
 *
 * @param arguments the options that lead another command to it, quoted for a shell
 */
public record OpenHistory(ClickHouse clickHouse, HistorySpan span, List<String> arguments) {
  public String cluster() {
    return span.cluster();
  }
}
