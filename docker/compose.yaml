# One server on SQLite: docker compose -f docker/compose.yaml up -d
name: shinpan

services:
  shinpan:
    image: shinpan
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - 127.0.0.1:8080:8080
    environment:
      # As under `make run`. Remove it if you publish the port to other machines and they should need a key.
      SHINPAN_OPEN_SCORING: "true"
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
