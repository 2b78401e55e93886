# What only a run can know is unknown. Select `list` and assume that
# it gives ["a.csv", "b.csv"], or fails, and watch the rest settle.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: import-
spec:
  entrypoint: main
  onExit: report
  templates:
    - name: main
      dag:
        tasks:
          - name: list
            template: list
          - name: load
            template: load
            depends: list.Succeeded
            withParam: "{{tasks.list.outputs.result}}"
            arguments:
              parameters:
                - {name: file, value: "{{item}}"}
          - name: alert
            template: report
            depends: list.Failed

    - name: list
      script:
        image: python:3.13-slim
        command: [python]
        source: |
          import json, os
          print(json.dumps(os.listdir("/tmp")))

    - name: load
      inputs:
        parameters:
          - name: file
      retryStrategy: {limit: 2}
      container:
        image: alpine:3.21
        command: [echo, "loading {{inputs.parameters.file}}"]
        resources:
          limits: {memory: 256Mi}
      podSpecPatch: |
        containers:
          - name: main
            resources:
              limits:
                memory: "{{= (asInt(retries) + 1) * 512 }}Mi"

    - name: report
      container:
        image: alpine:3.21
        command: [echo, "{{workflow.name}} is {{workflow.status}}"]
