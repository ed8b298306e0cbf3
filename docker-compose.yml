# The whole venue, on http://localhost:8080, with a simulated crowd:  docker compose up
# Without the crowd:                                                  BOLICHE_DEMO=false docker compose up
#
# A variable without a value is passed on from the shell or from .env, if it is set there.

x-container: &container
  image: ${BOLICHE_IMAGE:-boliche}
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-telemetry: &telemetry
  RUST_LOG:
  BOLICHE_LOG_FORMAT:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_PROTOCOL:

services:
  scoring:
    <<: *container
    # All the containers run this one image, so one service builds it.
    build:
      context: .
      args: [BOLICHE_RUST_IMAGE, BOLICHE_BASE_IMAGE, BOLICHE_PROFILE]
    command: serve scoring
    environment: *telemetry

  lane-session:
    <<: *container
    command: serve lane-session
    environment:
      <<: *telemetry
      BOLICHE_SCORING: http://scoring:8080
      BOLICHE_LANES:
    volumes: [data:/data]
    depends_on:
      scoring: { condition: service_healthy }

  board-game:
    <<: *container
    command: serve board-game
    environment: *telemetry
    volumes: [data:/data]

  desk:
    <<: *container
    command: serve desk
    environment:
      <<: *telemetry
      BOLICHE_LANE_SESSION: http://lane-session:8080
      BOLICHE_LEAGUE: http://league:8080
      BOLICHE_TIME_ZONE:
    volumes: [data:/data]
    depends_on:
      lane-session: { condition: service_healthy }

  league:
    <<: *container
    command: serve league
    environment:
      <<: *telemetry
      BOLICHE_LANE_SESSION: http://lane-session:8080
    volumes: [data:/data]
    depends_on:
      lane-session: { condition: service_healthy }

  bowlers:
    <<: *container
    command: serve bowlers
    environment:
      <<: *telemetry
      BOLICHE_LANE_SESSION: http://lane-session:8080
      BOLICHE_TIME_ZONE:
    volumes: [data:/data]
    depends_on:
      lane-session: { condition: service_healthy }

  gateway:
    <<: *container
    command: serve gateway
    environment:
      - BOLICHE_SCORING=http://scoring:8080
      - BOLICHE_LANE_SESSION=http://lane-session:8080
      - BOLICHE_BOARD_GAME=http://board-game:8080
      - BOLICHE_DESK=http://desk:8080
      - BOLICHE_LEAGUE=http://league:8080
      - BOLICHE_BOWLERS=http://bowlers:8080
      - BOLICHE_DEMO=${BOLICHE_DEMO:-true}
      # On 127.0.0.1 a staff token is optional. Choosing another address renames this variable, so one is required.
      - BOLICHE_OPEN${BOLICHE_ADDRESS:+_UNUSED}=true
      - BOLICHE_STAFF_TOKEN
      # Named keys need the token, so without one this is a variable that nothing reads.
      - ${BOLICHE_STAFF_TOKEN:+BOLICHE_}KEYS=/data/keys
      - BOLICHE_TIME_ZONE
      - BOLICHE_ALLOW_HOST
      - BOLICHE_ALLOW_ORIGIN
      - BOLICHE_LOG_FORMAT
      - RUST_LOG
      - OTEL_EXPORTER_OTLP_ENDPOINT
      - OTEL_EXPORTER_OTLP_PROTOCOL
    volumes: [keys:/data]
    ports: ["${BOLICHE_ADDRESS:-127.0.0.1}:${BOLICHE_PORT:-8080}:8080"]
    depends_on:
      scoring: { condition: service_healthy }
      lane-session: { condition: service_healthy }
      board-game: { condition: service_healthy }
      # People can bowl without these.
      desk: { condition: service_started }
      league: { condition: service_started }
      bowlers: { condition: service_started }

volumes:
  # An SQLite file for each service that stores anything, laid out as `boliche serve --data` does it.
  data:
  # The hashes of the named keys:  docker compose exec gateway boliche key --help
  keys:
