type: object
required: [name]
properties:
  name: { type: string, maxLength: 8 }
  position:
    type: array
    prefixItems: [{ type: number }, { type: number }, { type: number }]
    minItems: 2
    items: false
  entry:
    oneOf:
      - { title: Charge, type: object, required: [amount], properties: { type: { const: charge }, amount: { type: integer }, note: { type: string } } }
      - { title: Refund, type: object, required: [type, amount], properties: { type: { const: refund }, amount: { type: integer }, note: { type: string } } }
  rules:
    type: array
    items:
      type: object
      required: [to]
      properties: { to: { type: string }, code: { enum: [301, 302] }, weight: { type: integer } }
  exporter:
    type: object
    minProperties: 1
    maxProperties: 1
    properties: { file: { type: string }, port: { type: integer } }
    additionalProperties: { type: [string, boolean] }
  legacy: { $ref: "#/$defs/Legacy" }
$defs:
  Legacy:
    type: object
    deprecated: true
    required: [mode, size]
    properties:
      mode: { oneOf: [{ const: old, deprecationMessage: Use "new". }, { const: new }] }
      size: { type: integer, deprecated: true }
      hint: { type: string, default: x, deprecated: true }
    dependentRequired: { hint: [size] }
