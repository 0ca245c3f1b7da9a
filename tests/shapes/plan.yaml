type: object
required: [spans]
properties:
  spans: { type: array, items: { $ref: "#/$defs/Span" } }
  breaks: { type: object, additionalProperties: { $ref: "#/$defs/Span" } }
  deadline: { anyOf: [{ $ref: "#/$defs/Span" }, { $ref: "#/$defs/Day" }, { type: "null" }] }
  pair: { type: array, prefixItems: [{ $ref: "#/$defs/Day" }, { $ref: "#/$defs/Span" }] }
$defs:
  Day: { enum: [monday, sunday] }
  Span:
    type: object
    required: [from, to]
    additionalProperties: false
    properties:
      from: { type: integer, minimum: 0, maximum: 99 }
      to: { type: integer, minimum: 0, maximum: 255 }
