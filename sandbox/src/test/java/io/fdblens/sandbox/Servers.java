package io.fdblens.sandbox;

import io.fdblens.engine.LocalClickHouse;
import io.fdblens.engine.Machine;
import java.lang.reflect.Executable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.opentest4j.TestAbortedException;

/**
 * Gives tests a {@link LocalClickHouse}, {@link LocalKubernetes} or {@link LocalFoundationDb} as a
 * parameter. One of each is shared by the whole run, so a test keeps to its own database or
 * namespace, and starts a server of its own if it means to harm one.
 */
public final class Servers implements ParameterResolver, ExecutionCondition {
  private record Kind(
      Supplier<Optional<String>> unavailable, Function<Path, AutoCloseable> start) {}

  private record Running(AutoCloseable server, ScratchDirectory directory)
      implements AutoCloseable {
    @Override
    public void close() throws Exception {
      server.close();
      directory.close();
    }
  }

  private static final Map<Class<?>, Kind> KINDS =
      Map.of(
          LocalClickHouse.class, new Kind(LocalClickHouse::unavailable, LocalClickHouse::start),
          LocalKubernetes.class, new Kind(LocalKubernetes::unavailable, LocalKubernetes::start),
          LocalFoundationDb.class,
              new Kind(LocalFoundationDb::unavailable, LocalFoundationDb::start));

  static {
    // Otherwise an exception on any test's thread fails whichever other test happens to be waiting.
    Awaitility.doNotCatchUncaughtExceptionsByDefault();
  }

  /** Skips the test if one of these servers is missing. In CI only FoundationDB may be. */
  public static void assume(Class<?>... servers) {
    for (Class<?> server : servers) {
      Optional<String> reason = KINDS.get(server).unavailable.get();
      if (reason.isPresent()) {
        skip(reason.get(), server == LocalFoundationDb.class);
      }
    }
  }

  /** The path of a program that the test needs. Without it the test skips, or in CI fails. */
  public static String program(String name) {
    Optional<Path> program = Machine.program(name);
    if (program.isEmpty()) {
      skip(name + " is not on the PATH", false);
    }
    return program.get().toString();
  }

  /** A test needs its own parameters. A class needs those of its constructor and its set-up. */
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    Class<?> type = context.getRequiredTestClass();
    Stream<Executable> users =
        context.getTestMethod().isPresent()
            ? Stream.of(context.getRequiredTestMethod())
            : Stream.concat(
                Stream.of(type.getDeclaredConstructors()),
                Stream.of(type.getDeclaredMethods())
                    .filter(
                        method ->
                            method.isAnnotationPresent(BeforeAll.class)
                                || method.isAnnotationPresent(BeforeEach.class)));
    try {
      users
          .flatMap(user -> Stream.of(user.getParameterTypes()))
          .filter(KINDS::containsKey)
          .forEach(Servers::assume);
      return ConditionEvaluationResult.enabled("Its servers can run here");
    } catch (TestAbortedException e) {
      return ConditionEvaluationResult.disabled(e.getMessage());
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return KINDS.containsKey(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.create(Servers.class))
        .getOrComputeIfAbsent(type, Servers::start, Running.class)
        .server();
  }

  private static Running start(Class<?> type) {
    ScratchDirectory directory = ScratchDirectory.temporary();
    return new Running(KINDS.get(type).start.apply(directory.path()), directory);
  }

  private static void skip(String reason, boolean evenInCi) {
    if (!evenInCi && "true".equals(System.getenv("CI"))) {
      throw new AssertionError(reason + ". In CI only the live FoundationDB tests may skip.");
    }
    Assumptions.abort(reason);
  }
}
