apiVersion: apps/v1
kind: Deployment
metadata:
  name: foresail
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: foresail }
  template:
    metadata:
      labels: { app.kubernetes.io/name: foresail }
    spec:
      # Every call to the cluster is the visitor's own.
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: nginx
          image: foresail
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /foresail/, port: http }
          resources:
            requests: { cpu: 10m, memory: 32Mi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            readOnlyRootFilesystem: true
          volumeMounts:
            - { name: files, mountPath: /etc/nginx/conf.d/default.conf, subPath: nginx.conf }
            - { name: files, mountPath: /usr/share/foresail/context.yaml, subPath: context.yaml }
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: files
          configMap: { name: foresail }
        - name: scratch
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: foresail
spec:
  selector: { app.kubernetes.io/name: foresail }
  ports:
    - { name: http, port: 80, targetPort: http }
