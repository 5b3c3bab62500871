version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: src/generated
    opt: target=ts,import_extension=js
