# F12 on `query` leads to the library, and F2 renames it there too.
# Edit the library, and Changes shows what that does to this run.
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: weekly-digest
spec:
  schedules: ["0 8 * * 1"]
  timezone: Etc/UTC
  workflowSpec:
    entrypoint: main
    templates:
      - name: main
        steps:
          - - name: signups
              templateRef: {name: warehouse, template: query}
              arguments:
                parameters:
                  - {name: table, value: signups}
            - name: orders
              templateRef: {name: warehouse, template: query}
              arguments:
                parameters:
                  - {name: table, value: orders}
                  - {name: days, value: "28"}
          - - name: send
              template: send
              arguments:
                parameters:
                  - name: text
                    value: "{{steps.signups.outputs.result}} sign-ups, {{steps.orders.outputs.result}} orders"

      - name: send
        inputs:
          parameters:
            - name: text
        container:
          image: alpine:3.21
          command: [echo, "{{inputs.parameters.text}}"]
