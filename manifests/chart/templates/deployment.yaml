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
      {{- with .Values.podAnnotations }}
      annotations:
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
          args:
            - operator
            - --image=$(FDBLENS_IMAGE)
            - --client-image={{ .Values.clientImage }}
            - --resync={{ .Values.resyncSeconds }}
            - --cleanup-deadline={{ .Values.cleanupDeadlineSeconds }}
            - --listen=0.0.0.0:8080
            - --log-format=json
            {{- range .Values.watchNamespaces }}
            - --namespace={{ . }}
            {{- end }}
          env:
            - name: FDBLENS_IMAGE
              value: {{ .Values.ingesterImage | default (include "fdblens.image" .) }}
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
      volumes:
        - name: tmp
          emptyDir: {}
