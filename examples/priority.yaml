# `priority` looks as if it would get the pod scheduled sooner. It never reaches the pod.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: urgent-fix-
spec:
  entrypoint: fix
  priority: 10
  templates:
    - name: fix
      container:
        image: alpine:3.21
        command: [echo, fixing]
