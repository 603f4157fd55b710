# From the top of the checkout: docker build -f docker/Dockerfile -t shinpan .
ARG BASE=debian:13-slim

FROM ${BASE} AS build
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends make
WORKDIR /src
COPY . .
# make installs the compiler and libraries that it needs.
RUN make && strip build/shinpan

FROM ${BASE}
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends \
        curl libcjson1 libmicrohttpd12 libpq5 libqrencode4 libsodium23 libsqlite3-0 '~n^libutf8proc[0-9]+$' zlib1g \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 shinpan \
    && useradd --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin shinpan \
    && install -d -m 700 -o shinpan -g shinpan /data
COPY --from=build /src/build/shinpan /usr/local/bin/shinpan
COPY LICENSE /usr/local/share/doc/shinpan/

USER 10001:10001
ENV SHINPAN_DATA=/data SHINPAN_HOST=0.0.0.0 SHINPAN_PORT=8080
VOLUME /data
EXPOSE 8080
# The server's certificate, if it has one, does not name this address.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD curl -fsS --insecure --noproxy '*' "http${SHINPAN_TLS_CERT:+s}://127.0.0.1:$SHINPAN_PORT/readyz" || exit 1
ENTRYPOINT ["shinpan"]
CMD ["serve"]
