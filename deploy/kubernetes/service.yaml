apiVersion: v1
kind: Service
metadata:
  name: bestmove
  labels:
    app.kubernetes.io/name: bestmove
spec:
  selector:
    app.kubernetes.io/name: bestmove
  ports:
    - name: http
      port: 80
      targetPort: http
