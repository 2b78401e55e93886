# A Workflow's tolerations merge with those of the spec that it references, by key.
# Tolerations on the template that runs replace them all.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: train-
spec:
  workflowTemplateRef:
    name: training
  nodeSelector:
    pool: batch
  tolerations:
    - {key: pool, value: batch, effect: NoSchedule}
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata:
  name: training
spec:
  entrypoint: main
  tolerations:
    - {key: pool, value: shared, effect: NoSchedule}
    - {key: spot, operator: Exists}
  templates:
    - name: main
      steps:
        - - {name: prepare, template: prepare}
        - - {name: fit, template: fit}
    - name: prepare
      container: {image: "alpine:3.21", command: [echo, preparing]}
    - name: fit
      tolerations:
        - {key: gpu, operator: Exists}
      container: {image: "alpine:3.21", command: [echo, fitting]}
