version: v2
plugins:
  - local: protoc-gen-es
    out: generated
    opt: import_extension=js
