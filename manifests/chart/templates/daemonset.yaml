{{- $values := .Values }}
{{- $selector := include "occm.selector" . | fromYaml }}
{{- $port := include "occm.securePort" . | int }}
{{- $mounts := $values.extraVolumeMounts | default list }}
{{- $volumes := $values.extraVolumes | default list }}
{{- if $values.secret.enabled }}
  {{- $mounts = prepend $mounts (dict "name" "cloud-config-volume" "mountPath" "/etc/config" "readOnly" true) }}
  {{- $volumes = prepend $volumes (dict "name" "cloud-config-volume" "secret" (dict "secretName" $values.secret.name)) }}
{{- end }}
{{- $checksum := dict "checksum/config" (include "occm.cloudConf" . | sha256sum) }}
apiVersion: apps/v1
kind: DaemonSet
metadata: {{- include "occm.metadata" (dict "root" . "namespace" .Release.Namespace) | nindent 2 }}
spec:
  selector:
    matchLabels: {{ toJson $selector }}
  template:
    metadata:
      labels: {{ merge (dict) $selector ($values.podLabels | default dict) | toJson }}
      annotations: {{ merge $checksum ($values.podAnnotations | default dict) ($values.commonAnnotations | default dict) | toJson }}
    spec:
      hostNetwork: true
      {{- range $field, $value := pick $values "serviceAccountName" "priorityClassName" "dnsPolicy" "hostAliases" "imagePullSecrets" "nodeSelector" "tolerations" }}
      {{- with $value }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- with $values.podSecurityContext }}
      securityContext: {{ toJson . }}
      {{- end }}
      {{- with $values.extraInitContainers }}
      initContainers: {{ toJson . }}
      {{- end }}
      volumes: {{ toJson $volumes }}
      containers:
        - name: openstack-cloud-controller-manager
          image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default .Chart.AppVersion) | quote }}
          args:
            - /bin/openstack-cloud-controller-manager
            {{- include "occm.flags" . | fromJsonArray | toYaml | nindent 12 }}
          env:
            - {name: CLOUD_CONFIG, value: /etc/config/cloud.conf}
            - {name: CLUSTER_NAME, value: {{ toJson $values.cluster.name }}}
            {{- range $values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
          {{- if and $port ($values.serviceMonitor).enabled }}
          ports:
            - {name: http, protocol: TCP, containerPort: {{ $port }}, hostPort: {{ $port }}}
          {{- end }}
          {{- if $values.livenessProbe }}
          livenessProbe: {{ toJson $values.livenessProbe }}
          {{- else if $port }}
          livenessProbe:
            httpGet: {{ include "occm.httpGet" (dict "root" . "path" "/healthz") }}
            timeoutSeconds: 5
            failureThreshold: 6
          {{- end }}
          {{- if $values.readinessProbe }}
          readinessProbe: {{ toJson $values.readinessProbe }}
          {{- else if $port }}
          readinessProbe:
            httpGet: {{ include "occm.httpGet" (dict "root" . "path" "/healthz?ready") }}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- end }}
          {{- if $port }}
          startupProbe:
            httpGet: {{ include "occm.httpGet" (dict "root" . "path" "/healthz") }}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          {{- end }}
          resources: {{ $values.resources | default (dict "requests" (dict "cpu" "100m" "memory" "192Mi")) | toJson }}
          {{- with $values.securityContext }}
          securityContext: {{ toJson . }}
          {{- end }}
          volumeMounts: {{ toJson $mounts }}
