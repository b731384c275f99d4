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
      - uses: actions/checkout@v6
      - uses: actions/checkout@v6
        with:
          repository: ${{ vars.XCHECK_REPOSITORY }}
          ref: ${{ vars.XCHECK_REF }}
          path: xcheck
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 17 }
      - run: make -j"$(nproc)" && mvn --batch-mode -f xcheck -Pdist package
      # The other jobs need no Java. A tar file keeps the programs executable.
      - run: |
          mkdir .xcheck && cp src/redis-server .xcheck/
          tar -xzf xcheck/harness/target/xcheck-*.tar.gz --strip-components=1 -C .xcheck
          tar -cf tools.tar -C .xcheck .
      - uses: actions/upload-artifact@v7
        with: { name: tools, path: tools.tar }

  gate:
    if: github.event_name == 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: { name: tools }
      - run: mkdir .xcheck && tar -xf tools.tar -C .xcheck
      - run: .xcheck/bin/xcheck gate --target exec:.xcheck/redis-server --baseline xcheck-baseline
      - if: ${{ !cancelled() }}
        run: cat reports/latest/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: { name: tools }
      - run: mkdir .xcheck && tar -xf tools.tar -C .xcheck
      - run: >-
          .xcheck/bin/xcheck fuzz --target exec:.xcheck/redis-server --baseline xcheck-baseline
          --time 30m --seed "$GITHUB_RUN_ID" --shard ${{ matrix.shard }}/4
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: reports/latest

  verdict:
    if: ${{ github.event_name == 'schedule' && !cancelled() }}
    needs: fuzz
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
      - run: mkdir .xcheck && tar -xf tools/tools.tar -C .xcheck
      - run: .xcheck/bin/xcheck report shard-*
      - if: ${{ !cancelled() }}
        run: cat reports/latest/summary.md >>"$GITHUB_STEP_SUMMARY"
