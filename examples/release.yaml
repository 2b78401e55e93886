# Move the cursor through the tasks, and the graph follows.
# Under Parameters, set `channel` to `stable` for the approval.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: release-
spec:
  entrypoint: release
  onExit: announce
  arguments:
    parameters:
      - name: version
        value: 2.4.0
      - name: channel
        value: beta
        enum: [beta, stable]
  templates:
    - name: release
      dag:
        tasks:
          - name: build
            template: make
            arguments:
              parameters: [{name: goal, value: image}]
          - name: test
            template: make
            depends: build
            withItems: [unit, e2e]
            arguments:
              parameters: [{name: goal, value: "test-{{item}}"}]
          - name: approve
            template: approve
            depends: build
            when: "{{workflow.parameters.channel}} == stable"
          - name: publish
            template: publish
            depends: test && approve
            hooks:
              failure:
                expression: tasks.publish.status == "Failed"
                template: announce

    - name: make
      inputs:
        parameters:
          - name: goal
      container:
        image: golang:1.25
        command: [make, "{{inputs.parameters.goal}}"]
        env:
          - name: TAG
            value: "{{= workflow.parameters.version + (workflow.parameters.channel == 'beta' ? '-beta' : '') }}"

    - name: approve
      suspend: {}

    - name: publish
      retryStrategy:
        limit: 3
        backoff: {duration: 30s, factor: 2}
      container:
        image: golang:1.25
        command: [make, publish, "CHANNEL={{workflow.parameters.channel}}"]

    - name: announce
      container:
        image: alpine:3.21
        command: [echo, "Release {{workflow.parameters.version}}: {{workflow.status}}"]
