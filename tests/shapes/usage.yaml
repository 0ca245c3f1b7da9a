description: What a service says of one call.
type: object
required: [used, content]
properties:
  used: { type: integer }
  limit: { type: [integer, "null"] }
  retries: { type: integer, minimum: 1, maximum: 9 }
  user: { type: string, maxLength: 4 }
  labels: { type: array, maxItems: 2, items: { type: string, minLength: 1 } }
  tier: { enum: [free, paid] }
  content:
    oneOf: [{ type: string }, { type: array, items: { $ref: "#/$defs/Part" } }]
  share: { type: number }
  heat: { type: number, maximum: 2 }
  status: { enum: [200, 404] }
  billed: { type: boolean }
if: { required: [billed] }
then: { properties: { account: { type: string } } }
$defs:
  Part:
    oneOf:
      - { type: object, required: [type, text], properties: { type: { const: text }, text: { type: string } } }
      - { type: object, required: [type, url], properties: { type: { const: image }, url: { type: string } } }
