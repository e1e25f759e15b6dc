# Include in .gitlab-ci.yml, beside a hotset.yaml like examples/release/hotset.yaml.
# Set two CI/CD variables:
#   BUILD_IMAGE    not protected: an image with hotset, git and your Android build
#   HOTSET_REMOTE  masked and protected: the project's URL with a token that may write to it
# Then start the job hotset-first-record once, in a pipeline of the default branch: every other job
# demands a record. If your file lists its stages, `build` has to be one of them.
variables:
  # A build that has no signing configuration is named app-release-unsigned.apk.
  APK: app/build/outputs/apk/release/app-release.apk
  MAPPING: app/build/outputs/mapping/release/mapping.txt
  RULES: app/src/main/baselineProfiles/hotset.txt
  # R8 takes a startup profile only under this name. Nothing but rules may go in that folder.
  STARTUP: app/src/main/baselineProfiles/startup-prof.txt
  # Rules follow code that was renamed. With `published` they keep their names until a compile.
  NAMES: current
  # Without it, a store that failed to arrive would look like a project's first build.
  REQUIRE_BASE: "true"

.hotset:
  image: $BUILD_IMAGE
  stage: build
  before_script:
    - git config --global --add safe.directory "$CI_PROJECT_DIR" # the image may have another user
    - hotset sync --no-push
    - >-
      hotset export --require-base="$REQUIRE_BASE" --names "$NAMES"
      --out build/hotset-stored --emit text="$RULES"
    - test ! -e build/hotset-stored/startup.txt || cp build/hotset-stored/startup.txt "$STARTUP"
    - ./gradlew assembleRelease
    - hotset check

hotset-review:
  extends: .hotset
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - hotset update --require-base --no-record
    - hotset summary build/hotset >hotset-summary.md
  artifacts:
    expose_as: hotset decision
    paths: [hotset-summary.md]

hotset-record:
  extends: .hotset
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - hotset update --require-base="$REQUIRE_BASE"
    - hotset sync "$HOTSET_REMOTE"

# This is a job, and no variable to set on a run, because a project may forbid pipeline variables.
hotset-first-record:
  extends: hotset-record
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: manual
      allow_failure: true # or every pipeline would wait for it
  variables:
    REQUIRE_BASE: "false"

hotset-release:
  extends: .hotset
  rules:
    - if: $CI_COMMIT_TAG
  script:
    - >-
      hotset export --require-base --revision "refs/tags/$CI_COMMIT_TAG"
      --app "$APK" --mapping "$MAPPING" --out release
  artifacts:
    paths: [release]
