# docs/compatibility.md says how to cut a release. To try one without publishing:
#   goreleaser release --snapshot --clean
version: 2
project_name: highlow

before:
  hooks:
    - go run ./web/internal/buildengine -check
    - sh deploy/stage.sh

builds:
  - main: ./cmd/highlow
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - docs/*
      - deploy/{Caddyfile,highlow.service,nginx.conf}
      - examples/python/bot.py
      - src: .stage/completions/*
        dst: completions

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The highlow authors
    homepage: https://github.com/logic-highlow/highlow
    license: MIT
    section: games
    description: |-
      peer-to-peer card game for two, with its server
      Logic High and Low is played in a browser or a terminal. This package holds
      the server that pairs players, the terminal client, the bots and the tools.
      The service is installed but not enabled.
    recommends: [ca-certificates]
    mtime: "{{ .CommitDate }}"
    contents:
      - {src: .stage/highlow.service, dst: /usr/lib/systemd/system/highlow.service}
      - {src: .stage/completions/highlow.bash, dst: /usr/share/bash-completion/completions/highlow}
      - {src: .stage/completions/highlow.zsh, dst: /usr/share/zsh/vendor-completions/_highlow}
      - {src: .stage/completions/highlow.fish, dst: /usr/share/fish/vendor_completions.d/highlow.fish}
      - {src: LICENSE, dst: /usr/share/doc/highlow/copyright}
      - {src: README.md, dst: /usr/share/doc/highlow/README.md}
      - {src: docs/*, dst: /usr/share/doc/highlow/docs/}
      - {src: deploy/Caddyfile, dst: /usr/share/doc/highlow/deploy/Caddyfile}
      - {src: deploy/nginx.conf, dst: /usr/share/doc/highlow/deploy/nginx.conf}
    scripts:
      postinstall: deploy/deb/postinst
      preremove: deploy/deb/prerm

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  draft: true
