# Copy to .github/workflows/, beside a hotset.yaml like examples/release/hotset.yaml.
# Set the repository variable BUILD_IMAGE to an image with hotset, git, gh and your Android build.
# Then run the workflow once by hand with "first" ticked: every other run demands a record.
name: hotset

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      first:
        description: Write the first record
        type: boolean

env:
  # A build that has no signing configuration is named app-release-unsigned.apk.
  APK: app/build/outputs/apk/release/app-release.apk
  MAPPING: app/build/outputs/mapping/release/mapping.txt
  RULES: app/src/main/baselineProfiles/hotset.txt
  # R8 takes a startup profile only under this name. Nothing but rules may go in that folder.
  STARTUP: app/src/main/baselineProfiles/startup-prof.txt
  # Rules follow code that was renamed. With `published` they keep their names until a compile.
  NAMES: current
  # Without it, a store that failed to arrive would look like a project's first build.
  REQUIRE_BASE: ${{ !inputs.first }}

jobs:
  profile:
    runs-on: ubuntu-latest
    container: ${{ vars.BUILD_IMAGE }}
    permissions:
      contents: write # to push refs/hotset/store
      pull-requests: write
    steps:
      - uses: actions/checkout@v6

      - name: Fetch the records
        run: |
          git config --global --add safe.directory "$PWD" # the container has another user
          hotset sync --no-push

      - name: Build with the stored rules
        run: |
          hotset export --require-base="$REQUIRE_BASE" --names "$NAMES" \
            --out build/hotset-stored --emit text="$RULES"
          test ! -e build/hotset-stored/startup.txt || cp build/hotset-stored/startup.txt "$STARTUP"
          ./gradlew assembleRelease

      - name: Check
        run: hotset check

      - name: Decide, for the pull request
        if: github.event_name == 'pull_request'
        run: |
          hotset update --require-base --no-record
          hotset summary build/hotset >build/hotset/summary.md
          cat build/hotset/summary.md >>"$GITHUB_STEP_SUMMARY"

      # All workflows comment as one user, so this one finds its comment by a hidden first line.
      # The token of a pull request from a fork may not comment.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: |
          export MARK="<!-- hotset: ${GITHUB_WORKFLOW_REF%@refs/*} -->"
          echo "$MARK" | cat - build/hotset/summary.md >build/hotset/comment.md
          issues="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues"
          ids=$(gh api --paginate "$issues/$NUMBER/comments" --jq '.[]
            | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id')
          id=$(echo "$ids" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent -X PATCH "$issues/comments/$id" -F body=@build/hotset/comment.md
          else
            gh api --silent -X POST "$issues/$NUMBER/comments" -F body=@build/hotset/comment.md
          fi

      - name: Decide and record
        if: github.event_name != 'pull_request' && github.ref_type == 'branch'
        run: |
          hotset update --require-base="$REQUIRE_BASE"
          hotset sync
          hotset summary build/hotset >>"$GITHUB_STEP_SUMMARY"

      - name: Export the release's profile
        if: github.ref_type == 'tag'
        run: >-
          hotset export --require-base --revision "refs/tags/$GITHUB_REF_NAME"
          --app "$APK" --mapping "$MAPPING" --out release

      - uses: actions/upload-artifact@v6
        if: github.ref_type == 'tag'
        with:
          name: profile
          path: release
