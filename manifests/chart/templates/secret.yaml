{{- if and .Values.secret.enabled .Values.secret.create }}
apiVersion: v1
kind: Secret
metadata: {{- include "occm.metadata" (dict "root" . "name" (include "occm.secretName" .) "namespace" .Release.Namespace) | nindent 2 }}
type: Opaque
data:
  cloud.conf: {{ include "occm.cloudConf" . | b64enc | quote }}
{{- end }}
