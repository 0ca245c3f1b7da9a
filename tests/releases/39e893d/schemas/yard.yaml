properties:
  door: { $ref: "#/$defs/Door" }
  gate: { $ref: "#/$defs/Gate" }
  fooBar: { type: string }
$defs:
  Door: { properties: { state: { enum: [open, shut] }, label: { type: string, maxLength: 9 } } }
  Gate: { properties: { state: { enum: [open, shut] }, owner: { type: string, maxLength: 9 } } }
  Lamp: { properties: { state: { enum: [lit, dark] } } }
  Torch: { properties: { state: { enum: [lit, dark] } } }
  Bell: { properties: { tone: { enum: [high, low] }, maker: { type: string, minLength: 2 } } }
