package io.fdblens.core.spec;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** One document of a YAML 1.1 file, the dialect of kubectl, as maps and lists with their lines. */
public record YamlDocument(Object content, Node root) {

  /** Reads every document that is not empty. {@code source} names the file in errors. */
  public static List<YamlDocument> readAll(InputStream in, String source) {
    Values values = new Values();
    List<YamlDocument> documents = new ArrayList<>();
    try {
      for (Node root : new Yaml(values).composeAll(new UnicodeReader(in))) {
        Object content = values.of(root);
        if (content != null) {
          documents.add(new YamlDocument(content, root));
        }
      }
    } catch (MarkedYAMLException e) {
      throw new Problem(
          BadInput.SPEC,
          "%s:%d: not valid YAML: %s"
              .formatted(source, e.getProblemMark().getLine() + 1, e.getProblem()),
          e);
    } catch (YAMLException | IllegalArgumentException | ClassCastException e) {
      String why =
          e.getCause() instanceof CharacterCodingException
              ? "save it as UTF-8"
              : String.valueOf(e.getMessage());
      throw new Problem(BadInput.SPEC, source + ": not valid YAML: " + why, e);
    }
    return documents;
  }

  /** Parses YAML that is written in the source code, such as a field's default. */
  public static Object value(String yaml) {
    return new Yaml(new Values()).load(yaml);
  }

  /** The line of the field at a {@link Violation}'s path, or of its nearest parent. */
  public int line(String path) {
    Node node = root;
    int line = root.getStartMark().getLine();
    for (String step : Splitter.onPattern("[.\\[\\]]").omitEmptyStrings().split(path)) {
      Integer index = Ints.tryParse(step);
      if (node instanceof SequenceNode list && index != null && index < list.getValue().size()) {
        node = list.getValue().get(index);
        line = node.getStartMark().getLine();
      } else if (node instanceof MappingNode map) {
        for (NodeTuple entry : map.getValue()) {
          if (entry.getKeyNode() instanceof ScalarNode key && key.getValue().equals(step)) {
            node = entry.getValueNode();
            line = key.getStartMark().getLine();
          }
        }
      }
    }
    return line + 1;
  }

  private static final class Values extends SafeConstructor {
    Values() {
      super(new LoaderOptions());
      getLoadingConfig().setAllowDuplicateKeys(false);
      setAllowDuplicateKeys(false);
      // To Kubernetes a date is a string.
      yamlConstructors.put(Tag.TIMESTAMP, new ConstructYamlStr());
    }

    @Override
    protected Object constructObject(Node node) {
      if (node.isTwoStepsConstruction()) {
        throw new YAMLException("the anchor " + node.getAnchor() + " contains itself");
      }
      return super.constructObject(node);
    }

    @Nullable Object of(Node root) {
      return constructDocument(root);
    }
  }
}
