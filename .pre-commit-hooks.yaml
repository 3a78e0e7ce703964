- id: tell
  name: tell
  description: Stop a commit that adds what a chatbot left behind. Needs no models and no network.
  entry: tell check --hook --no-models
  language: python
  files: (?i)\.(md|markdown|mdx|mdown|mkd|qmd|rmd|txt|text|rst|rest|adoc|asc|asciidoc|tex|ltx|org|html|htm|xhtml|docx|docm|dotx|odt|ipynb)$
  exclude: (?i)(^|/)(requirements|constraints|cmakelists|robots)[^/]*\.txt$
  # One process loads the packs once, and uses every core by itself where that pays.
  require_serial: true
  # New text that stands out stops no commit by default, so it would never be seen otherwise.
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: tell-models
  name: tell (with models)
  description: The same gate, and the evidence of the reference models, which are downloaded on first use.
  entry: tell check --hook
  language: python
  files: (?i)\.(md|markdown|mdx|mdown|mkd|qmd|rmd|txt|text|rst|rest|adoc|asc|asciidoc|tex|ltx|org|html|htm|xhtml|docx|docm|dotx|odt|ipynb)$
  exclude: (?i)(^|/)(requirements|constraints|cmakelists|robots)[^/]*\.txt$
  require_serial: true
  # The models' evidence stops no commit, so it would never be seen otherwise.
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: tell-commit-msg
  name: tell (commit message)
  description: Stop a commit whose message holds what a chatbot left behind. Needs no models and no network.
  entry: tell check --fail-on-certain --no-models
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
