FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev && rm -rf .next/cache

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/next.config.js ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/.next .next
COPY --from=build /app/public public
COPY --from=build /app/prisma prisma
COPY --from=build /app/boards boards
RUN ln -s /app/dist/cli.js /usr/local/bin/extractbench && install -d -o node -g node /data
ENV HOST=0.0.0.0 PORT=3000 EXTRACTBENCH_DATA=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=90s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["extractbench"]
CMD ["serve"]
