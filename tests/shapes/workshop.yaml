# A use of each shape that edition 2 adds.
$defs:
  Event:
    oneOf:
      - { $ref: "#/$defs/Text", properties: { type: { const: said } }, required: [type] }
      - { $ref: "#/$defs/Text", properties: { type: { const: thought } }, required: [type] }
      - type: object
        properties: { type: { const: moved }, to: { $ref: "#/$defs/Point" } }
        required: [type, to]
      - { type: object, properties: { type: { const: left } }, required: [type], additionalProperties: false }
  Answer:
    type: object
    properties: { note: { type: string, maxLength: 9 } }
    anyOf:
      - { properties: { action: { const: declined } }, required: [action] }
      - { properties: { action: { const: cancelled } }, required: [action] }
      - { properties: { action: { type: integer } }, required: [action] }
  Text: { type: object, properties: { text: { type: string } }, required: [text] }
  Point: { type: array, items: { type: integer, format: int16 }, minItems: 2, maxItems: 2 }
  Codec: { anyOf: [{ type: string }, { enum: [opus, flac] }] }
  Expression:
    oneOf:
      - { type: object, properties: { number: { type: integer, format: uint8 } }, required: [number], additionalProperties: false }
      - { type: object, properties: { negate: { $ref: "#/$defs/Expression" } }, required: [negate], additionalProperties: false }
      - type: object
        properties: { add: { type: array, items: { $ref: "#/$defs/Expression" }, minItems: 2, maxItems: 2 } }
        required: [add]
        additionalProperties: false
  TextOrLink:
    if: { required: [link] }
    then: { $ref: "#/$defs/Link" }
    else: { $ref: "#/$defs/Text" }
  Link: { type: object, properties: { link: { type: string } } }
  Shelf:
    type: object
    properties:
      version: { const: "2" }
      bins:
        type: object
        patternProperties:
          "^[a-z]+$": { type: array, items: { type: string }, uniqueItems: true }
        additionalProperties: false
    required: [version, bins]
