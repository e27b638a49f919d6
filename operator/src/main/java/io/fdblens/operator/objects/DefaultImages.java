package io.fdblens.operator.objects;

import java.util.List;

/**
 * The images for resources that name none.
 *
 * @param clientLibraries a repository whose tags are FoundationDB releases
 * @param clientVersions the administrator's choice of patch release for each minor release
 * @param platformAssignsUsers whether a pod that names no user is given one, as on OpenShift
 */
public record DefaultImages(
    String fdblens,
    String clientLibraries,
    List<String> clientVersions,
    boolean platformAssignsUsers) {}
