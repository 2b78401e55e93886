# A large loop starts folded. Unfold it, or search for one shard.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: word-count-
spec:
  entrypoint: main
  parallelism: 8
  arguments:
    parameters:
      - name: shards
        value: "24"
  volumeClaimTemplates:
    - metadata: {name: scratch}
      spec:
        accessModes: [ReadWriteMany]
        resources:
          requests: {storage: 10Gi}
  templates:
    - name: main
      steps:
        - - name: split
            template: shell
            arguments:
              parameters:
                - name: line
                  value: "seq 100000 > all && split -d -n l/{{workflow.parameters.shards}} all part-"
        - - name: map
            template: shell
            withSequence: {count: "{{workflow.parameters.shards}}", format: "%02d"}
            arguments:
              parameters:
                - name: line
                  value: "wc -w < part-{{item}} > count-{{item}}"
        - - name: reduce
            template: shell
            arguments:
              parameters:
                - name: line
                  value: "awk '{ sum += $1 } END { print sum }' count-*"

    - name: shell
      inputs:
        parameters:
          - name: line
      container:
        image: debian:13-slim
        command: [sh, -c, "{{inputs.parameters.line}}"]
        workingDir: /scratch
        volumeMounts:
          - {name: scratch, mountPath: /scratch}
