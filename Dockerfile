ARG BOLICHE_RUST_IMAGE=rust:1.95-slim-bookworm
ARG BOLICHE_BASE_IMAGE=debian:bookworm-slim

# The workspace with empty crates. It changes only with the manifests, so an edit does not rebuild the dependencies.
FROM ${BOLICHE_RUST_IMAGE} AS skeleton
WORKDIR /src
COPY . .
RUN find . -type f ! -name 'Cargo.*' ! -name config.toml ! -name lib.rs ! -name main.rs ! -name build.rs \
        ! -path '*/benches/*.rs' ! -path '*/examples/*.rs' -delete \
    && find . -type d -empty -delete \
    && for file in $(find . -name '*.rs'); do echo '#![allow(warnings)] fn main() {}' > "$file"; done

FROM ${BOLICHE_RUST_IMAGE} AS build
ARG BOLICHE_PROFILE=release
ENV CARGO_TARGET_DIR=/target
WORKDIR /src
COPY --from=skeleton /src .
RUN cargo build --locked --profile "$BOLICHE_PROFILE" --package boliche
COPY . .
# Cargo goes by file times, and the real sources may be older than the empty crates.
RUN find . -type f -exec touch {} + \
    && cargo install --locked --profile "$BOLICHE_PROFILE" --path cli --root /out

FROM ${BOLICHE_BASE_IMAGE}
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --no-create-home boliche && install -d -o boliche -g boliche /data
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/bin/boliche /usr/local/bin/
USER 10001:10001
ENV BOLICHE_LISTEN=0.0.0.0:8080 BOLICHE_DATA=/data
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=10s --start-period=60s CMD ["boliche", "health"]
ENTRYPOINT ["boliche"]
CMD ["serve"]
