# Each of Argo's passes removes one level of tags. `workdir` resolves in both steps.
# `logfile` is one level deeper, and the first pod gets part of it as it is written.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: experiment-
spec:
  entrypoint: main
  arguments:
    parameters:
      - name: timestamp
        value: "{{workflow.creationTimestamp.Y}}{{workflow.creationTimestamp.m}}{{workflow.creationTimestamp.d}}"
      - name: workdir
        value: "/runs/{{workflow.parameters.timestamp}}"
      - name: logfile
        value: "{{workflow.parameters.workdir}}/train.log"
  templates:
    - name: main
      steps:
        - - {name: first, template: train}
        - - {name: second, template: train}
    - name: train
      container:
        image: alpine:3.21
        command: [echo]
        args:
          - "--workdir={{workflow.parameters.workdir}}"
          - "--log={{workflow.parameters.logfile}}"
