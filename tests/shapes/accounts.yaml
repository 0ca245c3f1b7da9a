openapi: 3.0.3
info: { title: Accounts, version: "1" }
paths:
  /teams/{team}/accounts:
    parameters:
      - { name: team, in: path, required: true, schema: { type: integer, minimum: 1 } }
    post:
      operationId: signUp
      parameters:
        - { name: trial_days, in: query, schema: { type: integer, minimum: 1, maximum: 30 } }
        - { name: X-Trace, in: header, required: true, schema: { type: boolean } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Account" } } }
      responses:
        "201":
          description: The account.
          content: { application/json: { schema: { $ref: "#/components/schemas/Account" } } }
components:
  schemas:
    Account:
      type: object
      required: [id, name, password, closed]
      properties:
        id: { type: string, readOnly: true }
        name: { type: string, maxLength: 8 }
        password: { type: string, format: password, writeOnly: true, minLength: 12 }
        closed: { type: string, nullable: true }
        home: { type: string, format: uri }
        avatar: { type: string, format: byte }
        plan: { enum: [free, paid] }
        keys:
          type: array
          items:
            type: object
            required: [label]
            properties: { label: { type: string, maxLength: 3 }, uses: { type: integer } }
