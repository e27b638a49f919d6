package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.ImmutableList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads the directory layer. Under a node prefix N, which is \xfe at the root and P + \xfe in a
 * partition with prefix P:
 *
 * <pre>
 * N + (parent's prefix, 0, name)  = child's prefix      the top level's parent is N itself
 * N + (prefix, b"layer")          = "partition", or any other layer
 * </pre>
 */
public final class Directories {
  /** A scan stops here. Each directory takes two rows. */
  public static final int MAX_ROWS = 100_000;

  private static final int MAX_BYTES = 8_000_000;
  private static final byte[] NODES = {(byte) 0xfe};
  private static final Bytes LAYER = Bytes.parse("layer");
  private static final Bytes PARTITION = Bytes.parse("partition");

  private final KeySpace source;
  private final byte[] tenantPrefix;
  private final Consumer<KeyValue> observer;
  private final Map<Bytes, Directory> found = new LinkedHashMap<>();
  private int rows;
  private long bytes;

  /** A directory, under its present path. */
  public record Directory(Bytes prefix, ImmutableList<String> path, boolean partition) {
    /** Where a partition keeps the metadata of the directories in it. */
    public Bytes nodes() {
      return Bytes.of(join(prefix.toArray(), NODES));
    }
  }

  /** What one scan found, by prefix, and what it cost. */
  public record Scan(Map<Bytes, Directory> directories, long bytes, boolean complete) {}

  private record Child(String name, Bytes prefix) {}

  private Directories(KeySpace source, Bytes tenantPrefix, Consumer<KeyValue> observer) {
    this.source = source;
    this.tenantPrefix = tenantPrefix.toArray();
    this.observer = observer;
  }

  /** The observer sees each row of metadata that was used. */
  public static Scan scan(KeySpace source, Consumer<KeyValue> observer) {
    return scan(source, Bytes.EMPTY, observer);
  }

  /** Reads the directory layer in a tenant. The prefixes found are those within the tenant. */
  public static Scan scan(KeySpace source, Bytes tenantPrefix, Consumer<KeyValue> observer) {
    Directories scan = new Directories(source, tenantPrefix, observer);
    Deque<Directory> trees = new ArrayDeque<>();
    trees.add(new Directory(Bytes.EMPTY, ImmutableList.of(), true));
    while (!trees.isEmpty() && scan.withinLimits()) {
      trees.addAll(scan.tree(trees.remove()));
    }
    return new Scan(scan.found, scan.bytes, scan.withinLimits());
  }

  /** Whether a row that an observer saw gives a directory's layer, and not its name. */
  public static boolean namesLayer(KeyValue row) {
    Bytes field = Bytes.of(new Tuple().add(LAYER.toArray()).pack());
    return Bytes.of(row.getKey()).hasAt(row.getKey().length - field.length(), field);
  }

  private boolean withinLimits() {
    return rows < MAX_ROWS && bytes < MAX_BYTES;
  }

  /** Returns the partitions in the tree. */
  private List<Directory> tree(Directory root) {
    byte[] nodes = join(tenantPrefix, root.nodes().toArray());
    Map<Bytes, List<Child>> children = new HashMap<>();
    Set<Bytes> partitions = new HashSet<>();
    Predicate<KeyValue> visitor =
        row -> {
          rows++;
          bytes += row.getKey().length + row.getValue().length;
          List<Object> key = elements(row.getKey(), nodes.length);
          Bytes value = Bytes.of(row.getValue());
          if (key.size() == 3
              && key.get(0) instanceof byte[] parent
              && Long.valueOf(0).equals(key.get(1))
              && key.get(2) instanceof String name
              && !value.isEmpty()) {
            children
                .computeIfAbsent(Bytes.of(parent), p -> new ArrayList<>())
                .add(new Child(name, value));
            observer.accept(row);
          } else if (key.size() == 2
              && key.get(0) instanceof byte[] prefix
              && key.get(1) instanceof byte[] field
              && LAYER.equals(Bytes.of(field))) {
            if (value.equals(PARTITION)) {
              partitions.add(Bytes.of(prefix));
            }
            observer.accept(row);
          }
          return withinLimits();
        };
    // The top level sorts last, and without it a scan that is cut short could name nothing.
    byte[] top = new Tuple().add(root.nodes().toArray()).pack(nodes);
    source.scan(top, strinc(nodes), visitor);
    source.scan(nodes, top, visitor);

    List<Directory> nested = new ArrayList<>();
    Deque<Directory> open = new ArrayDeque<>();
    open.add(new Directory(root.nodes(), root.path(), false));
    while (!open.isEmpty()) {
      Directory parent = open.remove();
      for (Child child : children.getOrDefault(parent.prefix(), List.of())) {
        Directory directory =
            new Directory(
                child.prefix(),
                ImmutableList.<String>builder().addAll(parent.path()).add(child.name()).build(),
                partitions.contains(child.prefix()));
        if (found.putIfAbsent(child.prefix(), directory) == null) {
          (directory.partition() ? nested : open).add(directory);
        }
      }
    }
    return nested;
  }

  /** An application may keep keys of its own here, which need not be tuples. */
  private static List<Object> elements(byte[] key, int from) {
    try {
      return Tuple.fromBytes(key, from, key.length - from).getItems();
    } catch (IllegalArgumentException notATuple) {
      return List.of();
    }
  }
}
