type: object
required: [kind]
properties:
  kind: { enum: [started, said, stopped] }
allOf:
  - if: { properties: { kind: { const: said } } }
    then:
      required: [text]
      properties: { text: { type: string } }
  - if: { properties: { kind: { const: stopped } } }
    then:
      properties: { code: { type: integer, minimum: 0, maximum: 255 } }
