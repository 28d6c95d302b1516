apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bestmove
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: bestmove
