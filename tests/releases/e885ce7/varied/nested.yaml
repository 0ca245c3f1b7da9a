# Each branch reads the whole child before it can fail, so naive trials take 3^depth steps.
oneOf:
  - { type: object, properties: { child: { $ref: "#" } }, required: [a] }
  - { type: object, properties: { child: { $ref: "#" } }, required: [b] }
  - { type: object, properties: { child: { $ref: "#" } }, required: [c] }
