package io.fdblens.sandbox.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.MoreFiles;
import io.fdblens.sandbox.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import org.yaml.snakeyaml.Yaml;

/** Reads files of the working tree. */
final class Sources {
  static final ObjectMapper JSON = new ObjectMapper();

  private Sources() {}

  static String text(String path) {
    try {
      return Files.readString(Checkout.file(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** JSON is YAML too. */
  static JsonNode yaml(String path) {
    return JSON.valueToTree(new Yaml().load(text(path)));
  }

  /** The names of a directory's files, without their extensions. */
  static List<String> names(String directory) {
    try {
      return MoreFiles.listFiles(Checkout.file(directory)).stream()
          .map(MoreFiles::getNameWithoutExtension)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
