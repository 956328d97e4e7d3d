# DOMAIN=cards.example.org DB_PASSWORD=... docker compose -f deploy/compose.yaml up -d
name: boyoboink

services:
  site: &site
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    environment:
      SITE_URL: https://${DOMAIN:?Set DOMAIN to the public host name}
      TRUSTED_PROXIES: 1
      DATABASE_URL: postgresql://boyoboink:${DB_PASSWORD:?Set DB_PASSWORD to letters and digits}@db/boyoboink
      REDIS_URL: redis://redis
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
      PUSH_SERVICES: ${PUSH_SERVICES:-}
      OIDC_ISSUER: ${OIDC_ISSUER:-}
      OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:-}
      OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:-}
      OIDC_NAME: ${OIDC_NAME:-}
      OIDC_ONLY: ${OIDC_ONLY:-}
      METRICS_TOKEN: ${METRICS_TOKEN:-}
      DAILY_BACKUPS: ${DAILY_BACKUPS:-}
    volumes: ["site:/data"]
    depends_on:
      db: { condition: service_healthy }
      redis: { condition: service_started }

  # One process for each core. To add one, copy this line, and list it in UPSTREAM below.
  site-2: *site

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: boyoboink
      POSTGRES_PASSWORD: ${DB_PASSWORD}
    volumes: ["db:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "boyoboink"]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # Nothing in it needs to survive.

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: site:8000 site-2:8000
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

# Without IPv6 here, Docker relays IPv6 visitors from one address of its own, and they would all
# share one visitor's limits. This needs Docker Engine 27 or newer.
networks:
  default:
    enable_ipv6: true

volumes:
  site:
  db:
  certificates:
