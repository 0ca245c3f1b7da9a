swagger: "2.0"
info: { title: Collection formats, version: "1" }
paths:
  /search:
    get:
      operationId: search
      parameters:
        - { name: csv, in: query, type: array, items: { type: integer }, collectionFormat: csv }
        - { name: ssv, in: query, type: array, items: { type: integer }, collectionFormat: ssv }
        - { name: tsv, in: query, type: array, items: { type: integer }, collectionFormat: tsv }
        - { name: pipes, in: query, type: array, items: { type: integer }, collectionFormat: pipes }
        - { name: multi, in: query, type: array, items: { type: integer }, collectionFormat: multi }
