apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: bestmove
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: bestmove
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # A search needs a whole free core, so refusals begin well before the average is full.
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 50
