# A definition for each kind of fault that a generated type has had.
$defs:
  Message:
    anyOf:
      - $ref: "#/$defs/Note"
      - anyOf: [{ $ref: "#/$defs/Alarm" }, { $ref: "#/$defs/Memo" }]
      - $ref: "#/$defs/Reminder"
  Note: { type: object, properties: { text: { type: string } } }
  Memo: { type: object, properties: { text: { type: string } } }
  Reminder: { type: object, properties: { text: { type: string }, due: { type: string } } }
  Alarm:
    type: object
    properties: { text: { type: string }, due: { type: integer }, loud: { type: boolean } }
  Sign:
    anyOf:
      - $ref: "#/$defs/Label"
      - $ref: "#/$defs/Poster"
      - $ref: "#/$defs/Banner"
      - $ref: "#/$defs/Counter"
  Label: { type: object, properties: { text: { type: string } }, additionalProperties: false }
  Poster: { type: object, properties: { text: { type: string }, size: { type: integer } } }
  Banner:
    type: object
    properties: { size: { type: integer }, loud: { type: boolean } }
    additionalProperties: false
  Counter: { type: object, properties: { text: { type: integer } }, additionalProperties: false }
  Chain:
    type: object
    properties: { next: { $ref: "#/$defs/Chain" } }
    additionalProperties: false
  # Each level of a document passes through several references, in a check.
  Layered:
    type: object
    properties: { next: { $ref: "#/$defs/Layered" } }
    not: { not: { $ref: "#/$defs/Layer1" } }
  Layer1: { allOf: [{ allOf: [{ allOf: [{ $ref: "#/$defs/Layer2" }] }] }] }
  Layer2: { allOf: [{ allOf: [{ properties: { next: { $ref: "#/$defs/Layer1" } } }] }] }
  Echoes:
    maxItems: 5000
    type: array
    items:
      anyOf: [{ type: string, pattern: "^(a|aa)+\\1b" }, { type: string, maxLength: 99 }]
  Measure: { type: object, properties: { size: { type: number, maximum: 18446744073709551617 } } }
  Port: { type: integer, minimum: 1, maximum: 65535 }
  Search:
    type: object
    properties:
      code: { type: string }
      page: { $ref: "#/$defs/Port" }
      exact: { type: boolean }
      since: { type: string, format: date-time }
    required: [code]
    dependentRequired: { exact: [page] }
    additionalProperties: false
