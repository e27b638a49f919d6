package io.fdblens.cli;

import static java.util.Comparator.comparingInt;

import io.fdblens.core.Problem;
import io.fdblens.core.spec.Specs;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.ResourceValidator;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "validate",
    description = "Checks ProfileAnalyzers as the API server would, with no cluster.",
    footer =
        "%nOther kinds of object are passed over. Exits with 1 if anything is wrong, or if no file holds a ProfileAnalyzer.")
final class ValidateCommand implements Callable<Integer> {
  @Spec CommandSpec command;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "YAML or JSON files; - reads standard input.")
  List<String> files;

  private final ResourceValidator validator = new ResourceValidator();
  private int resources;
  private int faults;

  @Override
  public Integer call() {
    for (String file : files) {
      try {
        (file.equals("-") ? YamlDocument.readAll(System.in, file) : Specs.read(Path.of(file)))
            .forEach(document -> check(file, document));
      } catch (Problem unreadable) {
        fault(unreadable.getMessage());
      }
    }
    if (resources == 0 && faults == 0) {
      fault(
          "found no ProfileAnalyzer; a resource needs apiVersion: fdblens.io/v1alpha1 and kind: ProfileAnalyzer");
    }
    return faults == 0 ? 0 : 1;
  }

  private void check(String file, YamlDocument document) {
    PrintWriter out = command.commandLine().getOut();
    for (ResourceValidator.Checked resource : validator.check(document)) {
      resources++;
      if (resource.violations().isEmpty()) {
        out.println(file + ": " + resource.name() + " is valid");
      }
      resource.violations().stream()
          .sorted(comparingInt(violation -> document.line(violation.path())))
          .forEach(
              violation -> fault(file + ":" + document.line(violation.path()) + ": " + violation));
    }
  }

  private void fault(String line) {
    faults++;
    command.commandLine().getErr().println(line.replaceAll("\\p{Cc}", " "));
  }
}
