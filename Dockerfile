FROM denoland/deno:2.9.6 AS build
WORKDIR /src
COPY deno.json deno.lock ./
RUN deno install --frozen
COPY . .
RUN deno task build

FROM denoland/deno:2.9.6
COPY --from=build /src/dist /app
# A command on the PATH, for `docker exec`. Its permissions and V8 flags are those of the `cli` task in deno.json.
RUN printf '%s\n' '#!/bin/sh' \
      'exec deno run -q --no-prompt --unstable-kv --unstable-cron --unstable-worker-options \' \
      '  --allow-net --allow-env --allow-read --allow-write --allow-sys=homedir,hostname,cpus \' \
      '  --v8-flags=--max-semi-space-size=8,--heap-growing-percent=25,--initial-old-space-size=40 /app/main.js "$@"' \
      > /usr/local/bin/emlscope \
    && chmod 755 /usr/local/bin/emlscope \
    && install -d -o deno -g deno -m 700 /data
ENV EMLSCOPE_HOST=0.0.0.0 EMLSCOPE_KV=/data/kv.sqlite3 DENO_NO_UPDATE_CHECK=1
USER deno
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["/tini", "--", "emlscope"]
CMD ["serve"]
