apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kilns.pottery.example.com }
spec:
  group: pottery.example.com
  names: { kind: Kiln, plural: kilns }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [cone, fuel]
              x-kubernetes-validations:
                - rule: self.fuel != 'wood' || has(self.stokers)
                  message: a wood kiln needs stokers
                  fieldPath: .fuel
                - rule: self.?ramp.orValue(1.0) * 2.0 < 1000.0
                - rule: "!has(self.hold__dash__for) || self.hold__dash__for <= duration('48h')"
              properties:
                cone:
                  type: integer
                  minimum: 1
                  maximum: 14
                  x-kubernetes-validations: [{ rule: self >= oldSelf }]
                fuel: { type: string, enum: [gas, wood], default: gas }
                glaze: { type: string, enum: [salt, ash], nullable: true }
                note: { type: string, nullable: true }
                ramp: { type: number }
                hold-for: { type: string, format: duration }
                load:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: "type(self) == int ? self > 0 : self.endsWith('%')"
                stokers:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  x-kubernetes-validations:
                    - rule: self.filter(one, one.leads).size() < 2
                      messageExpression: "'only one of %d may lead'.format([self.size()])"
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: { type: string, maxLength: 40, pattern: '^\pL\S*$' }
                      leads: { type: boolean, default: false }
                      mail: { type: string, format: email }
                shelves: { type: object, maxProperties: 3, additionalProperties: { type: integer } }
                probe:
                  type: object
                  properties:
                    address: { type: string, format: ipv4 }
                    host: { type: string, format: hostname }
                    id: { type: string, format: uuid }
                    key: { type: string, format: byte }
                    mac: { type: string, format: mac }
                    network: { type: string, format: cidr }
                    url: { type: string, format: uri }
                    settings: { type: object, x-kubernetes-preserve-unknown-fields: true }
            status:
              type: object
              required: [celsius]
              properties:
                celsius: { type: integer, format: int32 }
