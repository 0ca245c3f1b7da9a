openapi: 3.1.0
info: { title: Orders, version: "1" }
paths:
  /shops/{shop}/orders:
    get:
      operationId: listOrders
      parameters:
        - { name: shop, in: path, required: true, schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100 } }
        - { name: tag, in: query, schema: { type: array, items: { type: string } } }
      responses:
        "200":
          description: The orders.
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Order" } }
components:
  schemas:
    Order:
      type: object
      required: [id, state]
      properties:
        id: { type: string }
        state: { enum: [open, paid] }
        note: { type: string, maxLength: 200 }
