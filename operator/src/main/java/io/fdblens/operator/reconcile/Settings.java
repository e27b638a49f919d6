package io.fdblens.operator.reconcile;

import io.fdblens.operator.objects.Images;
import java.time.Duration;

/**
 * How the operator treats every resource.
 *
 * @param resync the longest time between two looks at a resource's Secrets and heartbeat
 * @param cleanupDeadline how long a deletion waits for profiling to be turned off
 */
public record Settings(Images images, Duration resync, Duration cleanupDeadline) {}
