package io.fdblens.sandbox.pods;

import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalFoundationDb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The local programs that stand for the images that the operator uses. */
final class LocalImages {
  private final Map<String, Path> added = new ConcurrentHashMap<>();

  void add(String image, Path program) {
    added.put(image, program);
  }

  /** The command line for a container's image, command and arguments. */
  List<String> commandLine(String image, List<String> command, List<String> arguments) {
    List<String> line = new ArrayList<>();
    String name = image.replaceAll("@.*", "").replaceAll(".*/|:[^/]*$", "");
    switch (name) {
      case "fdblens" ->
          line.addAll(
              command.isEmpty()
                  ? List.of(added.getOrDefault(image, Checkout.command()).toString())
                  : command);
      case "fdb-kubernetes-monitor" ->
          line.addAll(
              List.of(
                  Checkout.file("sandbox/src/main/sh/copy-client-library").toString(),
                  LocalFoundationDb.clientLibrary().map(Path::toString).orElse("")));
      default ->
          throw new CannotStart(
              "ErrImagePull", "Failed to pull image \"" + image + "\": the sandbox pulls none");
    }
    line.addAll(arguments);
    return line;
  }
}
