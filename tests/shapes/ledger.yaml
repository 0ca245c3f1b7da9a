# `Amount` is replaced in one of the modules for this file.
type: object
properties:
  balance: { $ref: "#/$defs/Amount" }
  entries: { type: array, items: { $ref: "#/$defs/Amount" } }
  rate: { type: number }
$defs:
  Amount: { type: number, minimum: 0 }
