package io.fdblens.ingester.write;

import io.fdblens.core.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Waits for work on other threads. */
public final class Futures {
  private Futures() {}

  /** A problem is thrown as itself. */
  public static void await(CompletableFuture<?> work) {
    try {
      work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }
}
