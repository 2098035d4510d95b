# The full image has a compiler, in case SQLite's binding has to be built.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
# Installing also builds the command and the web app.
RUN npm ci --no-audit --no-fund \
 && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
 && rm -rf .next/cache

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/next.config.ts ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/db/migrations db/migrations
COPY --from=build /app/public public
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/.next .next
RUN ln -s /app/bin/paypilot.js /usr/local/bin/paypilot && install -d -o node -m 700 /data

USER node
ENV PAYPILOT_DATA_DIR=/data
VOLUME /data
EXPOSE 8931
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:8931/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["paypilot"]
CMD ["serve", "--host", "0.0.0.0"]
