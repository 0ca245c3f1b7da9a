# One of each shape, for the tests of the generated API and of its messages.
type: object
required: [layers]
properties:
  layers:
    type: array
    items: { $ref: "#/$defs/Layer" }
  origin:
    type: array
    prefixItems: [{ type: number }, { type: number }, { type: number }, { type: string }]
    minItems: 2
    items: false
  units: { enum: [px, mm], default: px }
  scale: { type: [number, "null"], default: 1.5 }
  saved: { type: string, format: date-time }
  tags: { type: array, uniqueItems: true }
  offset: { type: integer }
  paper: { type: boolean }
  code: { type: string, pattern: "^(a+)+$" }
  echo: { type: string, pattern: "^(a|aa)+\\1(?=b)" }
  fill:
    oneOf:
      - { properties: { by: { const: colour } }, required: [by, rgb] }
      - { properties: { by: { const: image } }, required: [by, url] }
  frame:
    type: object
    patternProperties: { "^x-": { type: string } }
    if: { required: [x-wood] }
    then: { properties: { width: { type: integer, minimum: 0 } } }
  note:
    properties:
      text: { type: string }
if:
  properties: { paper: { const: true } }
  required: [paper]
then:
  properties:
    margin: { type: integer, minimum: 0 }
  required: [margin]
$defs:
  Layer:
    oneOf:
      - type: object
        properties:
          kind: { const: circle }
          radius: { type: number, exclusiveMinimum: 0 }
        required: [kind, radius]
        additionalProperties: false
      - type: object
        properties:
          kind: { const: group }
          first: { $ref: "#/$defs/Layer" }
        required: [kind]
        additionalProperties: false
      - type: string
