# The Workflow in a Sensor's trigger is previewed too. What the event overwrites is unknown.
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata:
  name: uploads
spec:
  dependencies:
    - {name: upload, eventSourceName: storage, eventName: created}
  triggers:
    - template:
        name: resize
        argoWorkflow:
          operation: submit
          parameters:
            - src: {dependencyName: upload, dataKey: body.key}
              dest: spec.arguments.parameters.0.value
          source:
            resource:
              apiVersion: argoproj.io/v1alpha1
              kind: Workflow
              metadata:
                generateName: resize-
              spec:
                entrypoint: resize
                arguments:
                  parameters:
                    - {name: file, value: placeholder.png}
                nodeSelector: {pool: batch}
                tolerations:
                  - {key: pool, value: batch, effect: NoSchedule}
                templates:
                  - name: resize
                    container:
                      image: alpine:3.21
                      command: [echo, "resizing {{workflow.parameters.file}}"]
