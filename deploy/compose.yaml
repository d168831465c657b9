# From the project's root: docker compose -f deploy/compose.yaml up -d --build
name: noughty

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      TTT_DB: /data/noughty.db
    volumes:
      - data:/data
    # Docker's own back-off stops at a minute, and Discord resets a token that logs in 1,000 times in a day.
    # So a bot that has failed waits two minutes before its container ends.
    entrypoint:
      - sh
      - -c
      - |
        ttt bot & bot=$$!
        trap 'kill $$bot 2>/dev/null; wait $$bot; exit $$?' TERM INT
        wait $$bot || { code=$$?; sleep 120 & wait $$!; exit $$code; }
    command: []
    init: true
    restart: unless-stopped
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"

volumes:
  data:
