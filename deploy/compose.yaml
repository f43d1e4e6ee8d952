# Put POSTGRES_PASSWORD and AMQP_PASSWORD in deploy/.env, make deploy/inbox writable by uid 1000,
# and run `docker compose up -d` here. `docker compose logs docroute` shows the first admin's link.
name: docroute
services:
  docroute:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    hostname: docroute
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    depends_on: [postgres, rabbitmq]
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      AMQP_PASSWORD: ${AMQP_PASSWORD:?set it in .env}
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - docroute:/var/lib/docroute
      - ./inbox:/srv/docroute/inbox

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: docroute
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8
    volumes:
      - postgres:/var/lib/postgresql/data

  rabbitmq:
    image: rabbitmq:4
    # RabbitMQ finds its queues again only under the same host name.
    hostname: rabbitmq
    restart: unless-stopped
    environment:
      RABBITMQ_DEFAULT_USER: docroute
      RABBITMQ_DEFAULT_PASS: ${AMQP_PASSWORD:?set it in .env}
    ports: ["127.0.0.1:5672:5672"]
    volumes:
      - rabbitmq:/var/lib/rabbitmq

volumes:
  docroute:
  postgres:
  rabbitmq:
