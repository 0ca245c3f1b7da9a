# One of each shape. `typetight generate shipment.yaml --edition 3 -o module.rs` wrote the module.
type: object
required: [id, route]
properties:
  id: { type: string, pattern: "^[A-Z]{2}-[0-9]+$" }
  state: { enum: [packed, sent] }
  sentOn: { type: [string, "null"], format: date }
  place: { type: array, prefixItems: [{ type: number }, { type: number }], items: false, minItems: 2 }
  labels: { type: array, uniqueItems: true, items: { type: [string, integer] } }
  route:
    oneOf:
      - { type: object, required: [by], additionalProperties: false, properties: { by: { const: air } } }
      - type: object
        required: [by, stops]
        properties: { by: { const: road }, stops: { type: integer, minimum: 1, maximum: 9 } }
dependentRequired: { sentOn: [state] }
