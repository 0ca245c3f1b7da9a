description: Requests that have properties in common.
oneOf:
  - type: object
    title: Ping
    required: [method, id]
    properties:
      method: { const: ping }
      id: { $ref: "#/$defs/Id" }
      note: { type: string }
      hash: { type: string }
  - type: object
    title: Fetch
    required: [method, id, note]
    properties:
      method: { enum: [get, head] }
      id: { $ref: "#/$defs/Id" }
      note: { type: string, minLength: 1 }
      hash: { type: string }
$defs:
  Id: { type: [string, integer] }
  Price:
    type: object
    properties:
      id: { type: integer }
      net: { type: number }
      at: { type: string, format: date-time }
