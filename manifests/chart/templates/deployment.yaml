apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "fdblens.name" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "fdblens.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "fdblens.labels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "fdblens.labels" . | nindent 8 }}
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      annotations:
        # An annotation, unlike a ConfigMap, restarts the operator when it changes.
        fdblens.io/defaults: {{ include "fdblens.defaults" . | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ include "fdblens.name" . }}
      enableServiceLinks: false
      securityContext:
        {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with get $.Values $field }}
      {{ $field }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      containers:
        - name: operator
          image: {{ include "fdblens.image" . }}
          {{- with include "fdblens.pullPolicy" (list . (include "fdblens.image" .)) }}
          imagePullPolicy: {{ . }}
          {{- end }}
          args:
            - operator
            - --image=$(FDBLENS_IMAGE)
            - --client-image={{ .Values.clientImage }}
            - --resync={{ .Values.resyncSeconds }}
            - --cleanup-deadline={{ .Values.cleanupDeadlineSeconds }}
            - --listen=0.0.0.0:8080
            - --log-format=json
            - --defaults=/etc/fdblens/defaults/defaults.yaml
            {{- with .Values.clientVersions }}
            - --client-versions={{ join "," . }}
            {{- end }}
            {{- if (.Values.schemaLogin).secretName }}
            - --schema-login=/etc/fdblens/schema-login
            {{- end }}
            {{- range .Values.watchNamespaces }}
            - --namespace={{ . }}
            {{- end }}
          env:
            - name: FDBLENS_IMAGE
              value: {{ include "fdblens.ingesterImage" . }}
            - name: FDBLENS_TERMINATION_LOG
              value: /dev/termination-log
            - name: JAVA_OPTS
              value: {{ .Values.javaOptions | quote }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: metrics
              containerPort: 8080
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 3
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 20
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
            - name: defaults
              mountPath: /etc/fdblens/defaults
              readOnly: true
            {{- if (.Values.schemaLogin).secretName }}
            - name: schema-login
              mountPath: /etc/fdblens/schema-login
              readOnly: true
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {}
        - name: defaults
          downwardAPI:
            items:
              - path: defaults.yaml
                fieldRef:
                  fieldPath: metadata.annotations['fdblens.io/defaults']
        {{- with (.Values.schemaLogin).secretName }}
        - name: schema-login
          secret:
            secretName: {{ . }}
        {{- end }}
