type: object
properties:
  id: { type: string, format: uuid }
  stops: { type: array, items: { type: string, format: uuid }, minItems: 1, uniqueItems: true }
  pair: { type: array, prefixItems: [{ type: string, format: uuid }, { type: boolean }], items: false, minItems: 2 }
  labels: { type: object, additionalProperties: { type: string } }
  gateway:
    type: string
    pattern: "^10\\."
    x-rust-type: { crate: std, version: "1", path: "std::net::Ipv4Addr" }
  order: { $ref: order.schema.json }
