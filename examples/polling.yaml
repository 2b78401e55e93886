# Only a run can know how often `poll` calls itself. Select `ask`
# and assume that its result is `done`, and the rest is skipped.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: wait-for-export-
spec:
  entrypoint: poll
  activeDeadlineSeconds: 3600
  arguments:
    parameters:
      - name: job
        value: export-42
  templates:
    - name: poll
      steps:
        - - name: ask
            template: ask
        - - name: pause
            template: pause
            when: "{{steps.ask.outputs.result}} != done"
        - - name: again
            template: poll
            when: "{{steps.ask.outputs.result}} != done"

    - name: ask
      container:
        image: curlimages/curl:8.14.1
        command: [curl, --silent, "http://jobs/{{workflow.parameters.job}}/state"]

    - name: pause
      suspend: {duration: 1m}
