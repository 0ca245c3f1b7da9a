# These run the `typetight` on your PATH, since pre-commit cannot install from a Cargo workspace.
- id: typetight-validate
  name: typetight validate
  description: Checks files against the schema that `args` names.
  entry: typetight validate
  language: system
  files: \.(json|jsonl|ndjson|ya?ml|toml)$
  require_serial: true
- id: typetight-codegen
  name: typetight codegen --check
  description: Fails if the generated crate does not match the schemas.
  entry: typetight codegen --check
  language: system
  # A filter by file would miss a commit that only deletes a schema.
  always_run: true
  pass_filenames: false
