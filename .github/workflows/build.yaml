name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # The packages hold this JDK's runtime, so it is pinned like the base image.
  TEMURIN: "25.0.3"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "${{ env.TEMURIN }}", cache: maven}
      - uses: mamba-org/setup-micromamba@v3
      - name: Read apt's lists, and allow the user namespaces that bubblewrap needs
        run: |
          sudo apt-get -qq update
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./test
      - name: Run the image, on the base that a release has
        run: ./test --containers
        env: {OCCM_IMAGE_BASE: pinned}

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: graalvm/setup-graalvm@v1
        with: {distribution: graalvm-community, java-version: "25", set-java-home: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "${{ env.TEMURIN }}"}
      - uses: mamba-org/setup-micromamba@v3
      - name: Read apt's lists, and allow the user namespaces that bubblewrap needs
        run: |
          sudo apt-get -qq update
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/release.sh "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v7
        with: {name: release, path: target/release, if-no-files-found: error}
