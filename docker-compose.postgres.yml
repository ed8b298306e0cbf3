# PostgreSQL and two replicas of everything else, with gateways on ports 8080 and 8081:
#
#     docker compose -f docker-compose.yml -f docker-compose.postgres.yml up

x-stateful: &stateful
  deploy: { replicas: 2 }
  environment:
    BOLICHE_DATABASE_URL: postgres://boliche:${BOLICHE_POSTGRES_PASSWORD:-boliche}@postgres/boliche
  depends_on:
    postgres: { condition: service_healthy }

services:
  scoring:
    deploy: { replicas: 2 }

  lane-session: *stateful

  board-game: *stateful

  desk: *stateful

  league: *stateful

  bowlers: *stateful

  # Two gateways that each ran the demo would compete for its lanes.
  gateway:
    environment: { BOLICHE_DEMO: "false" }

  # A service of its own, since replicas that share a range of ports may swap them when they restart.
  second-gateway:
    extends: { file: docker-compose.yml, service: gateway }
    environment: { BOLICHE_DEMO: "false" }
    ports: !override ["${BOLICHE_ADDRESS:-127.0.0.1}:${BOLICHE_SECOND_PORT:-8081}:8080"]

  postgres:
    image: ${BOLICHE_POSTGRES_IMAGE:-postgres:17-bookworm}
    user: "999:999" # postgres
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp, "/var/run/postgresql:uid=999,gid=999"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
    environment:
      POSTGRES_USER: boliche
      # Read at the first start only. It also goes into a URL, so keep to letters and digits.
      POSTGRES_PASSWORD: ${BOLICHE_POSTGRES_PASSWORD:-boliche}
    # Images from 18 on need the volume here, with a folder for each version, so earlier ones are told to do the same.
    # A database that was made with a mount on .../data is used where it is.
    volumes: [postgres:/var/lib/postgresql]
    entrypoint:
      - bash
      - -c
      - |
        for PGDATA in /var/lib/postgresql{,/data,/$$PG_MAJOR/docker}; do [[ -e $$PGDATA/PG_VERSION ]] && break; done
        exec docker-entrypoint.sh "$$@"
      - bash
    # The replicas may take 100, which is all that the default allows.
    command: postgres -c max_connections=150
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=boliche]
      interval: 5s
      timeout: 10s
      start_period: 120s

volumes:
  postgres:
