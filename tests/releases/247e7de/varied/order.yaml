type: object
required: [id, state]
additionalProperties: false
properties:
  id: { type: string, format: uuid }
  state: { enum: [open, paid] }
  count: { type: integer, minimum: 1, maximum: 99 }
  note: { type: [string, "null"] }
