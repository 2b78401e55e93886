---
# Source: cleanup/templates/cleanup.yaml
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: weekly-cleanup
spec:
  schedules: ["0 5 * * 0"]
  timezone: Etc/UTC
  workflowSpec:
    entrypoint: main
    templates:
      - name: main
        steps:
          - - name: scratch
              template: sweep
              arguments:
                parameters: [{name: bucket, value: scratch}]
          - - name: exports
              template: sweep
              arguments:
                parameters: [{name: bucket, value: exports}]
      - name: sweep
        inputs:
          parameters: [{name: bucket}]
        container:
          image: registry.example/cleanup:1.0.0
          command: [sweep, "{{inputs.parameters.bucket}}"]
