- - 1.50 # a half
  - 'two' # a word
- # Without a name.
  os: linux # the oldest that we support
  # Both are needed.
  tools:
    - make # GNU
    - "cc"
    # For the docs.
    - &generator mdbook
-
  os: "mac"
  flags: !!str 007 # text
- plain
  on two lines # continued
