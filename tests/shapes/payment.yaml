# `Intent` is replaced in one of the modules for this file.
type: object
properties:
  intent: { $ref: "#/$defs/Intent" }
  retries: { type: array, items: { $ref: "#/$defs/Intent" } }
$defs:
  Intent:
    type: object
    required: [amount]
    properties:
      amount: { type: integer, minimum: 1 }
      card:
        type: object
        properties:
          pin: { type: string, format: password }
          fallback: { $ref: "#/$defs/Intent" }
