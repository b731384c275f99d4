# For the repository of a server that builds with make. Set the variable XCHECK_REPOSITORY to the
# owner/name of your copy of xcheck, and XCHECK_REF to the commit that your baseline was made with.
name: streams

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.XCHECK_REPOSITORY }}
          ref: ${{ vars.XCHECK_REF }}
          path: xcheck
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: make -j"$(nproc)" && xcheck/xcheck --version
      # A tar file keeps the server executable.
      - run: tar -cf tools.tar -C src redis-server -C ../xcheck/harness/target xcheck.jar
      - uses: actions/upload-artifact@v4
        with: { name: tools, path: tools.tar }

  gate:
    if: github.event_name == 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/download-artifact@v4
        with: { name: tools }
      - run: tar -xf tools.tar
      - run: java -jar xcheck.jar gate --target exec:./redis-server --baseline xcheck-baseline
      - if: ${{ !cancelled() }}
        run: cat reports/latest/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: gate, path: reports/latest }

  fuzz:
    if: github.event_name == 'schedule'
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/download-artifact@v4
        with: { name: tools }
      - run: tar -xf tools.tar
      - run: >-
          java -jar xcheck.jar fuzz --target exec:./redis-server --baseline xcheck-baseline
          --time 30m --seed "$GITHUB_RUN_ID" --shard ${{ matrix.shard }}/4
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: reports/latest

  verdict:
    if: ${{ github.event_name == 'schedule' && !cancelled() }}
    needs: fuzz
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/download-artifact@v4
      - run: tar -xf tools/tools.tar
      - run: java -jar xcheck.jar report shard-*
      - if: ${{ !cancelled() }}
        run: cat reports/latest/summary.md >>"$GITHUB_STEP_SUMMARY"
