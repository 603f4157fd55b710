# Two replicas behind nginx, on PostgreSQL (docs/storage.md):
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16)    # and keep it
#   docker compose -f docker/compose.cluster.yaml up --build
name: shinpan-cluster

x-replica: &replica
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    SHINPAN_DATABASE: postgresql://shinpan@database/shinpan
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    SHINPAN_TRUST_PROXY: "true" # only the proxy has a published port
  volumes:
    - keys:/data # whichever replica starts first writes the key files
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  stop_grace_period: 30s
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy

services:
  shinpan-1: *replica
  shinpan-2: *replica

  proxy:
    image: nginx:1.28-alpine
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    restart: unless-stopped
    depends_on: # nginx looks their addresses up only when it starts
      shinpan-1: { condition: service_started, restart: true }
      shinpan-2: { condition: service_started, restart: true }

  database:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: shinpan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=shinpan]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  keys:
  database:
