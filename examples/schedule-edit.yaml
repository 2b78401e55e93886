# It ran at 14:00. At 14:10 the schedule moves to 14:05. Does applying that start a run?
# On the command line: foresail cron schedule-edit.yaml --now 2027-01-15T13:10:00Z
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: daily-sync
spec:
  schedules: ["5 14 * * *"]
  timezone: CET
  startingDeadlineSeconds: 3600
  workflowSpec:
    entrypoint: sync
    templates:
      - name: sync
        container: {image: "alpine:3.21", command: [echo, syncing]}
---
# The object as the cluster holds it. When the editor is connected, it fetches this itself.
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: daily-sync
  annotations:
    cronworkflows.argoproj.io/last-used-schedule: CRON_TZ=CET 0 14 * * *
spec:
  schedules: ["0 14 * * *"]
  timezone: CET
status:
  lastScheduledTime: "2027-01-15T13:00:00Z"
