package io.fdblens.operator.status;

import com.google.common.base.Enums;

/**
 * The reasons for not being ready that need a person. They set the condition Stalled, on which Flux
 * and Argo CD report a failure at once. Any other reason may pass by itself.
 *
 * <p>The constants are spelt as in a status. Reasons arrive as text, also from other releases'
 * pods.
 */
enum StallingReason {
  InvalidSpec,
  InvalidUrl,
  InvalidCa,
  InvalidClusterFile,
  InvalidCapture,
  InvalidFile,
  InvalidMaskKey,
  InvalidUsage,
  DuplicateDatabase,
  DuplicateClusterName,
  ClusterNameTaken,
  NameTaken,
  ObjectRefused,
  PodRefused,
  ImagePullFailed,
  ImageTooOld,
  OutOfMemory,
  Crashed,
  SchemaTooNew,
  ClickHouseTooOld,
  SeparateServers,
  TopologyMismatch,
  DatabaseInUse;

  static boolean includes(String reason) {
    return Enums.getIfPresent(StallingReason.class, reason).isPresent();
  }
}
