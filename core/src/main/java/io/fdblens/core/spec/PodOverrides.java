package io.fdblens.core.spec;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a user may set on the pods. Kubernetes' own types are plain maps here, since their schemas
 * would make the CRD very large.
 */
public record PodOverrides(
    @Field(
            value =
                "Pins the fdblens image, so that upgrading the operator does not restart the ingester.",
            maxLength = 512,
            pattern = "^\\S+$",
            hint = "must be an image reference")
        @Nullable String image,
    @Field(
            value = "When the fdblens image is pulled, as in a Pod.",
            pattern = "^(?:Always|IfNotPresent|Never)$",
            hint = "must be Always, IfNotPresent or Never")
        @Nullable String imagePullPolicy,
    @Field(
            value =
                "The pods' service account, for a mesh or a registry login. No token is mounted.",
            pattern = KeyRef.NAME,
            hint = KeyRef.NAME_HINT)
        @Nullable String serviceAccountName,
    @Field("Secrets to pull the images with.") List<NameRef> imagePullSecrets,
    @Field(
            "The container's requests and limits, as in a Pod. Default: requests of 100m CPU and 512Mi, and a limit of 768Mi.")
        Map<String, Object> resources,
    @Field("Labels to add to the pods.") Map<String, String> labels,
    @Field("Annotations to add to the pods.") Map<String, String> annotations,
    @Field("Environment variables to add, as in a Pod.") List<Map<String, Object>> env,
    @Field("A node selector, as in a Pod.") Map<String, String> nodeSelector,
    @Field("Tolerations, as in a Pod.") List<Map<String, Object>> tolerations,
    @Field("Affinity, as in a Pod.") Map<String, Object> affinity,
    @Field(
            value = "The pods' priority class.",
            pattern = KeyRef.NAME,
            hint = "must name a PriorityClass")
        @Nullable String priorityClassName,
    @Field(
            "Replaces the pods' security context, as in a Pod. Default: user 4059, not root, the runtime's seccomp profile.")
        Map<String, Object> securityContext) {}
