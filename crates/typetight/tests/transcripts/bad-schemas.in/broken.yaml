type: object
properties:
  a: [
