# An operation for each row of the specification's table of style examples.
openapi: 3.1.0
info: { title: Styles, version: "1" }
paths:
  /matrix/{text}/{list}/{object}:
    get:
      operationId: matrix
      parameters:
        - { name: text, in: path, required: true, style: matrix, explode: false, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: path, required: true, style: matrix, explode: false, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: path, required: true, style: matrix, explode: false, schema: { $ref: "#/components/schemas/Color" } }
  /matrixExploded/{text}/{list}/{object}:
    get:
      operationId: matrixExploded
      parameters:
        - { name: text, in: path, required: true, style: matrix, explode: true, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: path, required: true, style: matrix, explode: true, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: path, required: true, style: matrix, explode: true, schema: { $ref: "#/components/schemas/Color" } }
  /label/{text}/{list}/{object}:
    get:
      operationId: label
      parameters:
        - { name: text, in: path, required: true, style: label, explode: false, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: path, required: true, style: label, explode: false, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: path, required: true, style: label, explode: false, schema: { $ref: "#/components/schemas/Color" } }
  /labelExploded/{text}/{list}/{object}:
    get:
      operationId: labelExploded
      parameters:
        - { name: text, in: path, required: true, style: label, explode: true, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: path, required: true, style: label, explode: true, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: path, required: true, style: label, explode: true, schema: { $ref: "#/components/schemas/Color" } }
  /simple/{text}/{list}/{object}:
    get:
      operationId: simple
      parameters:
        - { name: text, in: path, required: true, style: simple, explode: false, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: path, required: true, style: simple, explode: false, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: path, required: true, style: simple, explode: false, schema: { $ref: "#/components/schemas/Color" } }
  /simpleExploded/{text}/{list}/{object}:
    get:
      operationId: simpleExploded
      parameters:
        - { name: text, in: path, required: true, style: simple, explode: true, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: path, required: true, style: simple, explode: true, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: path, required: true, style: simple, explode: true, schema: { $ref: "#/components/schemas/Color" } }
  /form:
    get:
      operationId: form
      parameters:
        - { name: text, in: query, style: form, explode: false, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: query, style: form, explode: false, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: query, style: form, explode: false, schema: { $ref: "#/components/schemas/Color" } }
  /formExploded:
    get:
      operationId: formExploded
      parameters:
        - { name: text, in: query, style: form, explode: true, schema: { $ref: "#/components/schemas/Text" } }
        - { name: list, in: query, style: form, explode: true, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: query, style: form, explode: true, schema: { $ref: "#/components/schemas/Color" } }
  /spaced:
    get:
      operationId: spaced
      parameters:
        - { name: list, in: query, style: spaceDelimited, explode: false, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: query, style: spaceDelimited, explode: false, schema: { $ref: "#/components/schemas/Color" } }
  /piped:
    get:
      operationId: piped
      parameters:
        - { name: list, in: query, style: pipeDelimited, explode: false, schema: { $ref: "#/components/schemas/List" } }
        - { name: object, in: query, style: pipeDelimited, explode: false, schema: { $ref: "#/components/schemas/Color" } }
  /deep:
    get:
      operationId: deep
      parameters:
        - { name: object, in: query, style: deepObject, explode: true, schema: { $ref: "#/components/schemas/Color" } }
  /paint:
    post:
      operationId: paint
      parameters:
        - { name: X-Text, in: header, schema: { $ref: "#/components/schemas/Text" } }
        - { name: X-List, in: header, schema: { $ref: "#/components/schemas/List" } }
        - { name: X-Object, in: header, explode: true, schema: { $ref: "#/components/schemas/Color" } }
        - { name: session, in: cookie, schema: { $ref: "#/components/schemas/Text" } }
        - { name: seen, in: cookie, explode: false, schema: { $ref: "#/components/schemas/List" } }
        - { name: filter, in: query, content: { application/json: { schema: { $ref: "#/components/schemas/Color" } } } }
        - { name: limit, in: query, schema: { type: integer } }
        - { name: labels, in: query, schema: { type: object, additionalProperties: { type: string } } }
      requestBody:
        content:
          application/x-www-form-urlencoded:
            encoding: { coats: { style: deepObject }, rooms: { explode: false } }
            schema:
              type: object
              properties:
                tools: { $ref: "#/components/schemas/List" }
                rooms: { $ref: "#/components/schemas/List" }
                coats: { type: array, items: { $ref: "#/components/schemas/Color" } }
components:
  schemas:
    Text: { type: string }
    List: { type: array, items: { type: string } }
    Color:
      type: object
      additionalProperties: false
      properties: { R: { type: integer }, G: { type: integer }, B: { type: integer } }
