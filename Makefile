TARGET := $(or $(CARGO_TARGET_DIR),target)
PROGRAMS := -p ninefold-server -p ninefold-daemon -p ninefold-cli
CORPUS ?=
BIN_DIR ?= $(or $(CARGO_INSTALL_ROOT),$(CARGO_HOME),$(HOME)/.cargo)/bin

.PHONY: run build install test lint corpus bench load floods soak fit proto dist
.PHONY: device device-test device-bench fuzz

# Starts the server with its generator and every variant. Pass flags as ARGS="--listen 127.0.0.1:9000".
run: export NINEFOLD_VARIANTS ?= all
run: build
	exec $(TARGET)/release/ninefold-server $(ARGS)

build:
	cargo build --locked --release $(PROGRAMS)

# `cargo install` would build each program again, with other features.
install: build
	install -d "$(BIN_DIR)"
	install $(addprefix $(TARGET)/release/,ninefold ninefold-server ninefold-daemon) "$(BIN_DIR)"

test:
	cargo build --locked --workspace
	cargo test --locked --workspace --no-fail-fast

lint:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

# Checks accuracy on the folder CORPUS, or on the committed sample.
corpus:
	cargo build --locked --workspace
	$(TARGET)/debug/corpus $(or $(CORPUS),tests/data --generate 100) $(ARGS)

# SOLVERS, KILLER_SOLVERS, GRADERS and SOLO name peers' executables. docs/performance.md says what
# they must do.
bench:
	cargo build --locked --release --workspace
	$(TARGET)/release/bench $(CORPUS:%=--corpus %) $(SOLVERS:%=--solver %) \
	  $(KILLER_SOLVERS:%=--killer-solver %) $(GRADERS:%=--grader %) $(SOLO:%=--solo %) $(ARGS)

load:
	cargo build --locked --release --workspace
	$(TARGET)/release/load $(ARGS)

floods:
	$(MAKE) load ARGS="--floods $(ARGS)"

# Injects 1,000 faults under play, on each store.
soak:
	cargo build --locked --release --workspace
	$(TARGET)/release/soak $(ARGS)
	$(TARGET)/release/soak --postgres $(ARGS)

# Fits expected_seconds to CORPUS/human, and scores it on held-out rows.
fit:
	cargo build --locked --workspace
	$(TARGET)/debug/fit $(CORPUS)

# Regenerates crates/proto after a change to proto/.
proto:
	REGENERATE=1 cargo test --locked -p ninefold-proto --test generated

# Builds the C library and the npm package. docs/device.md says what that needs.
device:
	device/build.sh

device-test: device
	cargo build --locked --workspace
	tests/device.sh

device-bench: device
	tests/device.sh --bench

# Fuzzes each of the parsers for ten minutes. It needs cargo-fuzz.
fuzz:
	fuzz/run.sh $(ARGS)

dist: build
	deploy/dist.sh $(TARGET)
