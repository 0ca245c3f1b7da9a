type: [array, null]
items: [{}]
contains:
  $ref: #/$defs/part
