# docker build --file Containerfile --tag noughts .

FROM docker.io/library/rust:1.95-bookworm AS build
WORKDIR /noughts
COPY . .
RUN scripts/package

FROM docker.io/library/debian:bookworm-slim
# The roots that the certificates of PostgreSQL and of push services are checked against.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner 10001 --group 10001 --mode 0700 /data
COPY --from=build /noughts/target/package/noughts-server /usr/local/bin/
# Unless NOUGHTS_DATABASE names another, the database is /data/noughts/rooms.sqlite.
ENV NOUGHTS_ADDRESS=0.0.0.0 XDG_DATA_HOME=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["noughts-server"]
