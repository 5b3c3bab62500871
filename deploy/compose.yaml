# Set POSTGRES_PASSWORD, NINEFOLD_GAME_TOKENS and NINEFOLD_ADMIN_TOKENS, each
# from `openssl rand -hex 32`, and then:
#   docker compose -f deploy/compose.yaml up --build
x-ninefold: &ninefold
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 20s
  read_only: true
  cap_drop: [ALL]
  depends_on:
    postgres: { condition: service_healthy }

x-settings: &settings
  # The network between these containers stays within one machine.
  NINEFOLD_DATABASE: postgres://ninefold:${POSTGRES_PASSWORD:?}@postgres/ninefold?sslmode=disable
  NINEFOLD_METRICS_LISTEN: 0.0.0.0:9464

services:
  server:
    <<: *ninefold
    command: [ninefold-server, --no-generator]
    ports: ["127.0.0.1:50051:50051"]
    environment:
      <<: *settings
      # The port is published on loopback only. Before you publish it further, set up TLS instead.
      NINEFOLD_ALLOW_PLAINTEXT: "true"
      NINEFOLD_DRAIN_DELAY: 5s
      NINEFOLD_MAX_CONNECTION_AGE: 30m
      NINEFOLD_GAME_TOKENS: ${NINEFOLD_GAME_TOKENS:?}
      NINEFOLD_ADMIN_TOKENS: ${NINEFOLD_ADMIN_TOKENS:?}

  daemon:
    <<: *ninefold
    command: [ninefold-daemon]
    environment: *settings

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: ninefold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ninefold]
      interval: 2s
      retries: 30

volumes:
  postgres:
