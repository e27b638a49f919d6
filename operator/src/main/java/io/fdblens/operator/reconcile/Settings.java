package io.fdblens.operator.reconcile;

import io.fdblens.operator.objects.Defaults;
import io.fdblens.operator.objects.Images;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the operator treats every resource.
 *
 * @param resync the longest time between two looks at a resource's Secrets and heartbeat
 * @param cleanupDeadline how long each try to turn profiling off may take
 */
public record Settings(
    Images images,
    Defaults defaults,
    @Nullable SchemaLogin schemaLogin,
    Duration resync,
    Duration cleanupDeadline) {

  /** The same, on a platform that gives each pod a user. */
  public Settings withAssignedUsers() {
    Images assigned =
        new Images(images.fdblens(), images.clientLibraries(), images.clientVersions(), true);
    return new Settings(assigned, defaults, schemaLogin, resync, cleanupDeadline);
  }
}
