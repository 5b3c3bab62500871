# `go_package` in the proto files is no import path. This gives them one within your own module.
version: v2
managed:
  enabled: true
  override:
    - file_option: go_package_prefix
      value: example.com/sudoku/generated
plugins:
  - local: protoc-gen-go
    out: generated
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: generated
    opt: paths=source_relative
inputs:
  - directory: ../../proto
