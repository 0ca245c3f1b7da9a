description: A parcel.
type: object
properties:
  weight: { type: number, exclusiveMinimum: 0, description: In kilograms. }
  speed: { enum: [standard, next-day], default: standard }
  insurer: { type: [string, "null"] }
required: [weight]
dependentRequired: { insurer: [speed] }
additionalProperties: false
