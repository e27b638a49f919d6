package io.fdblens.core.keys;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A directory's path in which "{name}" stands for any one name, as in tenants/{customer}/orders.
 */
public final class DirectoryTemplate {
  private final List<String> path;
  private final List<@Nullable String> ids = new ArrayList<>();

  public DirectoryTemplate(List<String> path) {
    this.path = path;
    path.forEach(name -> ids.add(KeyTemplate.idName(name)));
  }

  public int size() {
    return path.size();
  }

  /** The name of the id at this depth, or null if the path has a literal name there. */
  public @Nullable String idAt(int depth) {
    return ids.get(depth);
  }

  public boolean matches(List<String> directory) {
    boolean same = directory.size() == path.size();
    for (int i = 0; same && i < path.size(); i++) {
      same = ids.get(i) != null || directory.get(i).equals(path.get(i));
    }
    return same;
  }
}
