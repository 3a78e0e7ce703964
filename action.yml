name: TELL
description: Show where the text that a change adds reads as if a machine wrote it. Evidence, never a verdict.

inputs:
  args:
    description: More arguments for `tell check`, split at spaces, such as `--fail-on-worse docs`.
    default: ""
  base:
    description: The git ref to compare with. By default, the pull request's base or the commit before the push.
    default: ""
  models:
    description: Whether to run the language models, which are downloaded once and then cached.
    default: "true"

outputs:
  summary:
    description: The path of the summary, a Markdown file that is fit for a pull-request comment.
    value: ${{ steps.check.outputs.summary }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install TELL
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        cd "$RUNNER_TEMP"
        "$PYTHON" -m venv tell
        bin=$PWD/tell/bin
        if [ "$RUNNER_OS" = Windows ]; then bin=$PWD/tell/Scripts; fi
        "$bin/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        # The prepared models depend on the code that builds them, and on its weights.
        models=$(find "$GITHUB_ACTION_PATH/models/tell_models" -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        printf 'tell=%s\nmodels=%s\n' "$bin/tell" "$models" >> "$GITHUB_OUTPUT"

    - id: restore
      if: inputs.models == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/tell-cache
        key: tell-models-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.models }}

    - id: fetch
      name: Fetch the models
      if: inputs.models == 'true' && steps.restore.outputs.cache-hit != 'true'
      # Without them TELL still checks the text, and its summary says that they did not run.
      continue-on-error: true
      shell: bash
      env:
        TELL: ${{ steps.install.outputs.tell }}
        TELL_CACHE_DIR: ${{ runner.temp }}/tell-cache
      # Outside the repository, so that a pull request's settings cannot choose what is downloaded.
      run: cd "$RUNNER_TEMP" && "$TELL" models fetch --no-rewrites

    # The cache is saved before the check, so it never holds anything of the repository's text.
    - if: steps.fetch.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/tell-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - id: check
      name: Check the change
      shell: bash
      env:
        TELL: ${{ steps.install.outputs.tell }}
        TELL_CACHE_DIR: ${{ runner.temp }}/tell-cache
        ARGS: ${{ inputs.args }}
        MODELS: ${{ inputs.models }}
        BASE: >-
          ${{ inputs.base
          || (github.base_ref && format('origin/{0}', github.base_ref))
          || github.event.merge_group.base_sha
          || (!github.event.created && !github.event.forced && github.event.before)
          || format('origin/{0}', github.event.repository.default_branch) }}
      run: |
        read -ra arguments <<< "--diff=$BASE ${ARGS//$'\n'/ }"
        if [ "$MODELS" != true ]; then arguments+=(--no-models); fi
        summary=$RUNNER_TEMP/tell-summary.md
        echo "summary=$summary" >> "$GITHUB_OUTPUT"
        # The last command gives the same errors and the same exit status.
        "$TELL" check --format markdown "${arguments[@]}" > "$summary" 2> /dev/null || true
        cat "$summary" >> "$GITHUB_STEP_SUMMARY"
        "$TELL" check --format github "${arguments[@]}"
