apiVersion: argoproj.io/v1alpha1
kind: ClusterWorkflowTemplate
metadata:
  name: notify
spec:
  templates:
  - container:
      command:
      - notify
      - '{{inputs.parameters.channel}}'
      - '{{workflow.name}}'
      image: registry.example/notify:1.1.0
    inputs:
      parameters:
      - name: channel
    name: post
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: invoices
spec:
  concurrencyPolicy: Forbid
  schedules:
  - 30 9 * * 6
  timezone: Europe/Berlin
  workflowSpec:
    entrypoint: main
    templates:
    - name: main
      steps:
      - - arguments:
            parameters:
            - name: table
              value: invoices
          name: extract
          templateRef:
            name: etl
            template: extract
      - - arguments:
            parameters:
            - name: table
              value: invoices
          name: load
          templateRef:
            name: etl
            template: load
      - - arguments:
            parameters:
            - name: channel
              value: billing
          name: announce
          templateRef:
            clusterScope: true
            name: notify
            template: post
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: refunds
spec:
  schedules:
  - 15 * * * *
  timezone: Etc/UTC
  workflowSpec:
    entrypoint: main
    templates:
    - dag:
        tasks:
        - arguments:
            parameters:
            - name: table
              value: refunds
          name: extract
          templateRef:
            name: etl
            template: extract
        - arguments:
            parameters:
            - name: table
              value: refunds
          depends: extract
          name: load
          templateRef:
            name: etl
            template: load
      name: main
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata:
  name: etl
spec:
  templates:
  - container:
      command:
      - etl
      - extract
      - '{{inputs.parameters.table}}'
      image: registry.example/etl:2.4.0
      resources:
        requests:
          cpu: 500m
          memory: 512Mi
    inputs:
      parameters:
      - name: table
    name: extract
  - container:
      command:
      - etl
      - load
      - '{{inputs.parameters.table}}'
      - --into
      - '{{inputs.parameters.warehouse}}'
      image: registry.example/etl:2.4.0
      resources:
        requests:
          cpu: "1"
          memory: 2Gi
    inputs:
      parameters:
      - name: table
      - name: warehouse
        valueFrom:
          configMapKeyRef:
            key: host
            name: warehouse
    name: load
    priorityClassName: batch
    tolerations:
    - effect: NoSchedule
      key: dedicated
      operator: Equal
      value: etl
