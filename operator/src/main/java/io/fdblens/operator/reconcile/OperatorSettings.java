package io.fdblens.operator.reconcile;

import io.fdblens.operator.objects.DefaultImages;
import io.fdblens.operator.objects.ResourceDefaults;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the operator treats every resource.
 *
 * @param resync the longest time between two reads of a resource's Secrets and heartbeat
 * @param cleanupDeadline how long each try to turn profiling off may take
 */
public record OperatorSettings(
    DefaultImages images,
    ResourceDefaults defaults,
    @Nullable SchemaLogin schemaLogin,
    Duration resync,
    Duration cleanupDeadline) {

  /** The same, on a platform that gives each pod a user. */
  public OperatorSettings withAssignedUsers() {
    DefaultImages assigned =
        new DefaultImages(
            images.fdblens(), images.clientLibraries(), images.clientVersions(), true);
    return new OperatorSettings(assigned, defaults, schemaLogin, resync, cleanupDeadline);
  }
}
