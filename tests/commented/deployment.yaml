# The shop's front end.
---
apiVersion: apps/v1
kind: Deployment   # not a StatefulSet
metadata:
  name: 'shop'
  labels: {tier: web, "team": sales}  # billing reads these

spec:
  # Scaled by hand.
  replicas: 0x3
  volumes:
  # Emptied on restart.
  - name: scratch
    emptyDir: {}

  - name: keys # rotated monthly
    secret:
      secretName: "deploy-keys"
      # Octal for the kubelet.
      defaultMode: 0400
      # optional: true
  - name: settings
    configMap:
  containers:
    - name: server
      # Pinned until the fix is out.
      image: shop:1.10
      args: [--port, "8080", -v]  # in this order
      ports:
        - 8080 # public
        # Metrics.
        - 9090
        - +9091 # health
      env: [
        {name: MODE, value: live}, # not in staging
        # Seconds.
        {name: TIMEOUT, value: 3.0e1},
      ]
    - name: sidecar
      command: | # runs for ever
        # a line of the script
        tail -f /var/log/shop
      note: >-
        Folded
        text.
      limits: ~ # none yet
# The end.
