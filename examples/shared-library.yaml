# Put the cursor in `vacuum` to preview it by itself.
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata:
  name: warehouse
spec:
  templates:
    - name: query
      inputs:
        parameters:
          - name: table
          - name: days
            default: "7"
      script:
        image: postgres:17
        command: [psql, --tuples-only, --file]
        envFrom:
          - secretRef: {name: warehouse}
        source: |
          SELECT count(*) FROM {{inputs.parameters.table}}
          WHERE created > now() - interval '{{inputs.parameters.days}} days';

    - name: vacuum
      inputs:
        parameters:
          - name: table
            description: The table to clean up.
      container:
        image: postgres:17
        command: [vacuumdb, --analyze, "--table={{inputs.parameters.table}}"]
        envFrom:
          - secretRef: {name: warehouse}
