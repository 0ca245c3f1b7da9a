# A place of each kind that the lock spells.
type: object
required: [kind, a b]
properties:
  kind: { const: yard }
  a b: { enum: [x, 1] }
  pair: { type: array, prefixItems: [{ enum: [l, r] }], items: { enum: [m, n] } }
  keyed: { type: object, propertyNames: { maxLength: 3 }, additionalProperties: { enum: [p, q] } }
  label: { type: string, maxLength: 9 }
  owner: { type: string, maxLength: 9 }
  part:
    anyOf:
      - $ref: "#/$defs/Door"
      - { type: object, required: [is], properties: { is: { const: wall } } }
      - { type: object, required: [height], properties: { height: { type: boolean } } }
      - { type: array, items: { type: string } }
patternProperties:
  ^x-: { type: string }
$defs:
  Door: { type: object, required: [state, wide], properties: { state: { enum: [open, shut] }, wide: { type: boolean } } }
  Gate: { allOf: [{ type: object, properties: { state: { enum: [open, shut] } } }] }
  Hatch: { allOf: [{ $ref: "#/$defs/Door" }, { properties: { state: { enum: [open, ajar, shut] } } }] }
  Event:
    type: object
    required: [on]
    properties: { on: { enum: [knock, ring] } }
    if: { properties: { on: { const: ring } } }
    then: { properties: { tone: { enum: [high, low] } } }
