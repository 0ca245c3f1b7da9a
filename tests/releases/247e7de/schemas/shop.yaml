$defs:
  Till:
    type: object
    required: [address]
    properties:
      address: { type: string, format: ipv4 }
      float: { $ref: "#/$defs/Amount" }
      last: { $ref: ../varied/order.yaml }
      notes: { type: object, additionalProperties: { type: string } }
  Amount:
    type: integer
    x-rust-type: { crate: money, version: "1", path: "money::Amount" }
  Sign: { type: object, properties: { text: { type: string } } }
