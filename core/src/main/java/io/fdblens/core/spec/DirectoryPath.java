package io.fdblens.core.spec;

import com.google.common.base.Splitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path in FoundationDB's directory layer, as a spec writes it: {@code shop/orders}. */
final class DirectoryPath {
  static final String PATTERN = "^/?[^/]+(?:/[^/]+)*/?$";
  static final String HINT = "must be a path such as shop/orders";

  private DirectoryPath() {}

  /** Empty for null. */
  static List<String> names(@Nullable String path) {
    return path == null ? List.of() : Splitter.on('/').omitEmptyStrings().splitToList(path);
  }
}
