# What OpenAPI adds to JSON Schema.
openapi: 3.0.3
components:
  schemas:
    Pet:
      type: object
      required: [id, kind, name]
      properties:
        id: { type: integer, format: int32, readOnly: true }
        kind: { type: string }
        name: { type: string, nullable: true }
      discriminator:
        propertyName: kind
        mapping: { cat: "#/components/schemas/Cat" }
    Cat:
      allOf:
        - $ref: "#/components/schemas/Pet"
        - { type: object, properties: { lives: { type: integer, minimum: 0, maximum: 10, exclusiveMaximum: true } } }
    Dog:
      allOf:
        - $ref: "#/components/schemas/Pet"
        - { type: object, required: [good], properties: { good: { type: boolean } } }
    Meal:
      oneOf: [{ $ref: "#/components/schemas/Hay" }, { $ref: "#/components/schemas/Fish" }]
      discriminator: { propertyName: food }
    Hay: { type: object, required: [food], properties: { food: { type: string }, bales: { type: integer } } }
    Fish: { type: object, required: [food], properties: { food: { type: string } } }
