apiVersion: apps/v1
kind: Deployment
metadata:
  name: bestmove
  labels:
    app.kubernetes.io/name: bestmove
spec:
  # No `replicas`: the autoscaler owns it.
  selector:
    matchLabels:
      app.kubernetes.io/name: bestmove
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: bestmove
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # A Service named bestmove would otherwise set BESTMOVE_PORT, to a URL.
      enableServiceLinks: false
      # Above BESTMOVE_DRAIN_MS + BESTMOVE_MAX_TIME_MS + 10 s.
      terminationGracePeriodSeconds: 50
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: bestmove
      containers:
        - name: bestmove
          image: bestmove
          ports:
            - name: http
              containerPort: 8000
          env:
            # Time for the pod's address to leave every proxy before it stops taking work.
            - name: BESTMOVE_DRAIN_MS
              value: "5000"
            - name: BESTMOVE_CORES
              valueFrom:
                resourceFieldRef:
                  resource: requests.cpu
            - name: BESTMOVE_API_KEYS
              valueFrom:
                secretKeyRef:
                  name: bestmove
                  key: api-keys
                  optional: true
          resources:
            requests:
              cpu: "2"
              memory: 1Gi
            limits:
              # Above the searches' cores: a pod that reaches its quota is frozen, deadlines and all.
              cpu: "3"
              # The bound in docs/deploy.md. With BESTMOVE_MAX_BODY_MB at 1, 2Gi is enough.
              memory: 8Gi
          startupProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 1
            # Compiled games are compiled before the server listens.
            failureThreshold: 120
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        # Metrics, locks, and for each worker the bodies of 8 batches and 16 large replies.
        - name: tmp
          emptyDir:
            sizeLimit: 6Gi
