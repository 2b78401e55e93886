apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# The Argo Server's, so that nginx finds it as `argo-server`.
namespace: argo
resources:
  - editor.yaml
configMapGenerator:
  - name: foresail
    files: [nginx.conf, context.yaml]
images:
  - name: foresail
    newName: registry.example/foresail
    newTag: latest
