package io.fdblens.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.yaml.snakeyaml.Yaml;

/** The files that the reports are made from. */
final class ReportFiles {
  static final ObjectMapper JSON = new ObjectMapper();

  private ReportFiles() {}

  static String text(String name) {
    try {
      return Resources.toString(Resources.getResource(ReportFiles.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode yaml(String name) {
    return JSON.valueToTree(new Yaml().load(text(name)));
  }
}
