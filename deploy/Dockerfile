# Build from the repository's root: docker build -f deploy/Dockerfile -t docroute .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --features neural

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates libtesseract5 \
        tesseract-ocr-eng tesseract-ocr-rus tesseract-ocr-uzb tesseract-ocr-uzb-cyrl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --no-create-home docroute \
    && install -d -o docroute -g docroute /var/lib/docroute /srv/docroute/inbox
COPY --from=build /source/target/release/docroute /usr/bin/docroute
COPY --chown=docroute:docroute rules /var/lib/docroute/rules
COPY deploy/container.toml /etc/docroute/docroute.toml
USER docroute
VOLUME /var/lib/docroute
EXPOSE 8080
ENTRYPOINT ["docroute"]
CMD ["run"]
