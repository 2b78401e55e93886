# Edit anything: the previews follow as you type.
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: nightly-report
spec:
  schedules: ["30 6 * * 1-5"]
  timezone: Europe/Berlin
  concurrencyPolicy: Forbid
  workflowSpec:
    entrypoint: main
    arguments:
      parameters:
        - name: stage
          value: staging
          enum: [staging, production]
          description: Which warehouse to read from.
        - name: folder
          value: "s3://reports/{{workflow.parameters.stage}}"
    templates:
      - name: main
        steps:
          - - name: export
              template: export
              withItems: [eu, us]
              arguments:
                parameters:
                  - {name: region, value: "{{item}}"}
          - - name: count
              template: count
          - - name: notify
              template: notify
              when: "{{steps.count.outputs.result}} > 0"
              arguments:
                parameters:
                  - {name: rows, value: "{{steps.count.outputs.result}}"}

      - name: export
        inputs:
          parameters:
            - name: region
        nodeSelector: {pool: batch}
        container:
          image: python:3.13-slim
          command: [python, export.py]
          args:
            - "--to={{workflow.parameters.folder}}/{{inputs.parameters.region}}"
            - "--until={{workflow.scheduledTime}}"
          resources:
            requests: {cpu: 0.5, memory: 1.5Gi}

      - name: count
        script:
          image: python:3.13-slim
          command: [python]
          source: |
            import random
            print(random.randrange(1000))

      - name: notify
        inputs:
          parameters:
            - name: rows
        container:
          image: alpine:3.21
          command: [echo, "{{inputs.parameters.rows}} rows are ready"]
