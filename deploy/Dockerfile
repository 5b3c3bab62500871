# From the repository's root: docker build -f deploy/Dockerfile -t ninefold .
# The server listens beyond loopback, so it needs tokens, and TLS or NINEFOLD_ALLOW_PLAINTEXT.
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN make build

FROM debian:bookworm-slim
COPY --from=build /source/target/release/ninefold /source/target/release/ninefold-server \
     /source/target/release/ninefold-daemon /usr/local/bin/
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates libssl3 \
    && rm -r /var/lib/apt/lists
RUN useradd --system --uid 10001 --create-home --home-dir /data ninefold
USER 10001
WORKDIR /data
VOLUME /data
ENV NINEFOLD_LISTEN=0.0.0.0:50051
EXPOSE 50051
CMD ["ninefold-server"]
