# The hooks run the `foresail` on the PATH. docs/ci.md shows how to use them.
- id: foresail-lint
  name: foresail lint
  description: Reports what Argo Workflows will refuse, break on or silently ignore
  entry: foresail lint
  language: system
  files: \.(ya?ml|json)$
  # Resources refer to each other, so the hook reads the folders in `args` whole.
  pass_filenames: false
  args: [.]

- id: foresail-fix
  name: foresail lint --fix
  description: Applies the safe fixes to Argo Workflows manifests, and reports what is left
  entry: foresail lint --fix
  language: system
  files: \.(ya?ml|json)$
  pass_filenames: false
  args: [.]
