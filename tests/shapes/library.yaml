# For the chores around documents.
type: object
additionalProperties: false
required: [name, floors, books]
properties:
  name: { type: string, minLength: 1 }
  floors: { type: integer, minimum: 1, maximum: 9 }
  motto: { type: [string, "null"] }
  books:
    type: array
    minItems: 1
    maxItems: 3
    uniqueItems: true
    items:
      title: Book
      type: object
      additionalProperties: false
      required: [title]
      properties:
        title: { type: string }
        tags: { type: array, items: { type: string } }
  desks:
    type: object
    minProperties: 1
    propertyNames: { pattern: "^[a-z]+$" }
    additionalProperties: { type: boolean }
  notes: true
