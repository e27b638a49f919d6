package io.fdblens.cli.filter;

import java.util.List;
import java.util.Map;

/**
 * The values of each filter, by the filter's name.
 *
 * @param applied as the views take them, except that a key is in fdbcli's notation
 * @param shown as people read and type them
 * @param warnings one for each value that matches nothing
 */
public record ResolvedFilters(
    Map<String, List<String>> applied, Map<String, List<String>> shown, List<String> warnings) {}
