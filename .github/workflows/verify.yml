# Reruns the entries that a pull request adds or changes. Only leaderboards/ is taken from the pull request: the code,
# the tasks and the dependencies are the base branch's. The job has no secret, and a token that can only read.
name: Verify entries

on:
  pull_request:
    paths: ["leaderboards/**"]

permissions:
  contents: read

concurrency:
  group: verify-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      # GITHUB_SHA is the pull request merged into its base, so its first parent is the base.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - name: Go back to the base branch
        run: git checkout --quiet --detach "$GITHUB_SHA^1"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: actions/setup-python@v6
        with:
          # An entry that declares its packages gets the version that it ran on. Any other gets the last.
          python-version: |
            3.10
            3.11
            3.13
            3.14
            3.12
      - name: Install Podium, NumPy, uv and the sandbox
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          python -m pip install numpy uv
          npm ci
      - name: Take the leaderboards from the pull request
        run: |
          if git ls-tree -r "$GITHUB_SHA" -- leaderboards | grep -v '^100'; then
            echo "leaderboards/ may hold only plain files"
            exit 1
          fi
          git restore --source "$GITHUB_SHA" --worktree -- leaderboards
      # Entries are held to the data that is here, and the submitter may have had more than the task's lock pins.
      - name: Fetch each changed task's data, and check its standings
        run: |
          git diff --name-only --no-renames -z HEAD "$GITHUB_SHA" -- 'leaderboards/*/*' |
            cut -z -d / -f 2 | sort -z -u >"$RUNNER_TEMP/tasks"
          status=0
          while IFS= read -r -d '' task; do
            if [[ ! "$task" =~ ^[A-Za-z0-9][A-Za-z0-9._-]*$ ]]; then
              printf 'not the folder of a task: %q\n' "$task"
              status=1
            elif [[ -e "leaderboards/$task" ]]; then
              # Data that no address serves stays absent, and its lock stands in for it.
              node bin/podium.js data "$task" --fetch </dev/null || true
              node bin/podium.js rank "$task" --check </dev/null || status=1
            fi
          done <"$RUNNER_TEMP/tasks"
          exit "$status"
        shell: bash
      - name: Verify each changed entry
        run: |
          git diff --name-only --no-renames -z HEAD "$GITHUB_SHA" -- 'leaderboards/*/entries/*' |
            cut -z -d / -f 2,4 | sort -z -u >"$RUNNER_TEMP/entries"
          status=0
          while IFS=/ read -r -d '' task entry; do
            if [[ ! "$task/$entry" =~ ^[A-Za-z0-9][A-Za-z0-9._-]*/[A-Za-z0-9][A-Za-z0-9._-]*$ ]]; then
              printf 'not the folder of an entry: %q\n' "$task/$entry"
              status=1
            elif [[ -e "leaderboards/$task/entries/$entry" ]]; then
              node bin/podium.js verify "$task" "$entry" </dev/null || status=1
            fi
          done <"$RUNNER_TEMP/entries"
          exit "$status"
        shell: bash
