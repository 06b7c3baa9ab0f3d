{{- $values := .Values }}
{{- $selector := include "occm.selector" . | fromYaml }}
{{- $port := include "occm.securePort" . | int }}
{{- $mounts := $values.extraVolumeMounts | default list }}
{{- $volumes := $values.extraVolumes | default list }}
{{- if $values.secret.enabled }}
  {{- $mounts = prepend $mounts (dict "name" "cloud-config-volume" "mountPath" "/etc/config" "readOnly" true) }}
  {{- $volumes = prepend $volumes (dict "name" "cloud-config-volume" "secret" (dict "secretName" (include "occm.secretName" .))) }}
{{- end }}
{{- /* Upstream's default volumes have this one, so a list of mounts that was written for them may name it. */}}
{{- $flexVolume := toJson (dict "name" "flexvolume-dir") | trimAll "{}" }}
{{- if and (contains $flexVolume (toJson $mounts)) (not (contains $flexVolume (toJson $volumes))) }}
  {{- $volumes = append $volumes (dict "name" "flexvolume-dir" "hostPath" (dict "path" "/usr/libexec/kubernetes/kubelet-plugins/volume/exec")) }}
{{- end }}
{{- /* {} asks for the chart's default, and any other empty value for none. */}}
{{- $defaultLiveness := and $port (kindIs "map" $values.livenessProbe) }}
{{- $defaultReadiness := and $port (kindIs "map" $values.readinessProbe) }}
{{- $checksum := dict "checksum/config" (include "occm.cloudConf" . | sha256sum) }}
apiVersion: apps/v1
kind: DaemonSet
metadata: {{- include "occm.metadata" (dict "root" . "namespace" .Release.Namespace) | nindent 2 }}
spec:
  selector:
    matchLabels: {{ toJson $selector }}
  {{- with $values.updateStrategy }}
  updateStrategy: {{ toJson . }}
  {{- end }}
  template:
    metadata:
      labels: {{ merge (dict) $selector ($values.podLabels | default dict) | toJson }}
      annotations: {{ merge $checksum ($values.podAnnotations | default dict) ($values.commonAnnotations | default dict) | toJson }}
    spec:
      hostNetwork: true
      {{- range $field, $value := merge (include "occm.placement" . | fromJson) (pick $values "serviceAccountName" "priorityClassName" "dnsPolicy" "hostAliases" "tolerations") }}
      {{- with $value }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- with $values.imagePullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - {{ kindIs "string" . | ternary (dict "name" .) . | toJson }}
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
          image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default .Chart.AppVersion | include "occm.text") | quote }}
          args:
            - /bin/openstack-cloud-controller-manager
            {{- include "occm.flags" . | fromJsonArray | toYaml | nindent 12 }}
          env:
            - {name: CLOUD_CONFIG, value: /etc/config/cloud.conf}
            - {name: CLUSTER_NAME, value: {{ include "occm.clusterName" . | toJson }}}
            {{- range $values.extraEnv | default list }}
            - {{ toJson . }}
            {{- end }}
          {{- if and $port (include "occm.monitored" .) }}
          ports:
            - {name: http, protocol: TCP, containerPort: {{ $port }}, hostPort: {{ $port }}}
          {{- end }}
          {{- if $values.livenessProbe }}
          livenessProbe: {{ toJson $values.livenessProbe }}
          {{- else if $defaultLiveness }}
          livenessProbe:
            httpGet: {{ include "occm.httpGet" (dict "root" . "path" "/healthz") }}
            timeoutSeconds: 5
            failureThreshold: 6
          {{- end }}
          {{- if $values.readinessProbe }}
          readinessProbe: {{ toJson $values.readinessProbe }}
          {{- else if $defaultReadiness }}
          readinessProbe:
            httpGet: {{ include "occm.httpGet" (dict "root" . "path" "/healthz?ready") }}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- end }}
          {{- if $defaultLiveness }}
          startupProbe:
            httpGet: {{ include "occm.httpGet" (dict "root" . "path" "/healthz") }}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          {{- end }}
          {{- if kindIs "map" $values.resources }}
          resources: {{ $values.resources | default (dict "requests" (dict "cpu" "100m" "memory" "192Mi")) | toJson }}
          {{- end }}
          {{- with $values.securityContext }}
          securityContext: {{ toJson . }}
          {{- end }}
          volumeMounts: {{ toJson $mounts }}
