type: object
required: [count]
additionalProperties: false
properties:
  count: { type: integer }
  ratio: { type: number, minimum: 0 }
  retries: { type: integer, default: 3 }
  queue: { type: [string, "null"], default: main }
  owner: { type: [string, "null"] }
  tags: { type: array, items: { type: string } }
  steps: { type: array, minItems: 1, items: { $ref: "#/$defs/Step" } }
  labels: { type: object, additionalProperties: { type: string } }
  port: { type: integer, default: 80 }
  host: { type: string }
  next: { $ref: "#/$defs/Chain" }
dependentRequired: { port: [host] }
$defs:
  Step:
    type: object
    properties: { shell: { type: string, default: sh }, level: { enum: [low, high], default: low } }
  Chain:
    type: object
    properties: { next: { allOf: [{ $ref: "#/$defs/Chain" }], default: {} } }
