openapi: 3.0.3
info: { title: Logins, version: "1" }
paths:
  /tags:
    put:
      operationId: setTags
      requestBody:
        content:
          application/json:
            schema: { type: array, items: { type: string, maxLength: 3 } }
components:
  schemas:
    Password: { type: string, format: password, minLength: 4 }
    Login:
      required: [user, password]
      properties:
        user: { type: string, minLength: 4 }
        password: { $ref: "#/components/schemas/Password" }
        token: { type: string, writeOnly: true }
        codes: { type: array, maxItems: 3, items: { type: string, format: password } }
        proof:
          oneOf:
            - { type: string, format: password }
            - { type: integer }
    Row:
      required: [name]
      properties:
        name: { type: string }
        code: { oneOf: [{ type: string }, { type: integer }] }
        size: { oneOf: [{ type: integer }, { type: string, enum: [all] }] }
        price: { type: number }
        count: { type: integer }
        note: { type: string, nullable: true }
        since: { type: string, format: date-time }
