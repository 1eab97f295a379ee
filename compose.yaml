services:
  site:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 35s
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      DATABASE_URL: postgresql://extractbench:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database/extractbench
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: extractbench
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=extractbench"]
      interval: 2s
      retries: 30

volumes:
  database:
