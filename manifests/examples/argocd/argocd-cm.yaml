# Merge this key into Argo CD's own argocd-cm.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
  labels:
    app.kubernetes.io/part-of: argocd
data:
  resource.customizations.health.fdblens.io_ProfileAnalyzer: |
    if obj.spec ~= nil and obj.spec.suspend == true then
      return {status = "Suspended", message = "spec.suspend is set"}
    end
    local status = obj.status or {}
    if status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "waiting for the operator to see this generation"}
    end
    local health = {status = "Progressing", message = "waiting for a status"}
    for _, condition in ipairs(status.conditions or {}) do
      if condition.type == "Stalled" and condition.status == "True" then
        return {status = "Degraded", message = condition.message}
      end
      if condition.type == "Ready" then
        health.message = condition.message
        if condition.status == "True" then
          health.status = "Healthy"
        end
      end
    end
    return health
