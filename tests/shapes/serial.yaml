type: integer
minimum: 1
