{{- if (.Values.admissionPolicy | default dict).enabled }}
{{- $generated := .Files.Get "files/admission.yaml" | fromYaml }}
{{- /* A binding has one action for all of a policy's checks, so refusals and warnings need a policy each. */}}
{{- range $action := list "deny" "warn" }}
{{- $name := printf "%s-%s" (include "occm.name" $) $action }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {{- include "occm.metadata" (dict "root" $ "name" $name) | nindent 2 }}
spec:
  # What the API server cannot evaluate is left to the controller, which checks every value anyway.
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [services]}
  matchConditions:
    - name: served
      expression: >-
        object.spec.type == 'LoadBalancer'
        && (has(object.spec.loadBalancerClass) ? object.spec.loadBalancerClass : '') in {{ include "occm.servedClasses" $ }}
    - name: not-being-deleted
      expression: "!has(object.metadata.deletionTimestamp)"
    - name: removes-no-finalizer
      expression: >-
        oldObject == null || !has(oldObject.metadata.finalizers)
        || (has(object.metadata.finalizers) && oldObject.metadata.finalizers.all(name, name in object.metadata.finalizers))
  variables: {{- concat $generated.variables (get $generated $action).variables | toYaml | nindent 4 }}
  validations:
    - expression: size(variables.faults) == 0
      # The API server drops a message of over 5 KiB.
      messageExpression: >-
        size(variables.faults) > 10 ? variables.faults[0] + ' There are more such annotations.' : variables.faults.join(' ')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {{- include "occm.metadata" (dict "root" $ "name" $name) | nindent 2 }}
spec:
  policyName: {{ quote $name }}
  validationActions: [{{ title $action }}]
{{- end }}
{{- end }}
