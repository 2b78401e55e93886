# Admission gives each pod a priority from its class. Try editing a class's `value`.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: tiers-
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - - {name: named, template: named}
          - {name: plain, template: plain}
          - {name: system, template: system}
    - name: named
      priorityClassName: customer-facing
      container: {image: "alpine:3.21", command: [date]}
    - name: plain
      container: {image: "alpine:3.21", command: [date]}
    - name: system
      priorityClassName: system-node-critical
      container: {image: "alpine:3.21", command: [date]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: customer-facing
value: 5000
preemptionPolicy: Never
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: background
value: 50
globalDefault: true
