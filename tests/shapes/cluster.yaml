# What Kubernetes adds to JSON Schema.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: { kind: Relay }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            port: { x-kubernetes-int-or-string: true }
            hosts: { type: array, items: { type: string }, x-kubernetes-list-type: set }
            routes:
              type: array
              items: { type: object, properties: { name: { type: string }, scheme: { type: string, default: tcp } } }
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [name, scheme]
            template: { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
