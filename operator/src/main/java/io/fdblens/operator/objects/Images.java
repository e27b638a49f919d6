package io.fdblens.operator.objects;

/**
 * The images for resources that name none.
 *
 * @param clientLibraries a repository whose tags are FoundationDB releases
 */
public record Images(String fdblens, String clientLibraries) {}
