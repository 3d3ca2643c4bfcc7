# Two replicas on one PostgreSQL and one S3 store. docs/operations.md says how to start it.
name: windrow

x-replica: &replica
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  # Time to finish the batches under way, return jobs to the queue and save the frame cache.
  stop_grace_period: 1m
  depends_on:
    postgres:
      condition: service_healthy
    bucket:
      condition: service_completed_successfully
  environment:
    SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/windrow
    SPRING_DATASOURCE_USERNAME: windrow
    SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for PostgreSQL}
    WINDROW_AUTH_ADMINTOKEN: ${WINDROW_TOKEN:?Choose an admin token of 24 characters or more}
    WINDROW_IMPORTROOTS: s3://windrow/sources
    WINDROW_CATALOG_WAREHOUSE: s3://windrow/warehouse
    WINDROW_CATALOG_S3_ENDPOINT: http://s3:8333
    WINDROW_CATALOG_S3_ACCESS_KEY: windrow
    WINDROW_CATALOG_S3_SECRET_KEY: ${S3_SECRET:?Choose a secret key for S3}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: windrow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, windrow]
      interval: 3s
      retries: 40
    volumes: [postgres:/var/lib/postgresql/data]

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -s3, -ip=s3, -ip.bind=0.0.0.0, -master.telemetry=false]
    environment:
      AWS_ACCESS_KEY_ID: windrow
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 3s
      retries: 40
    ports: ["127.0.0.1:8333:8333"]
    volumes: [s3:/data]

  bucket:
    image: chrislusf/seaweedfs:4.18
    entrypoint: [sh, -c, "echo 's3.bucket.create -name windrow' | weed shell -master s3:9333"]
    depends_on:
      s3:
        condition: service_healthy

  windrow-1:
    <<: *replica
    ports: ["127.0.0.1:8080:8080"]
    volumes: [home-1:/var/lib/windrow]

  windrow-2:
    <<: *replica
    ports: ["127.0.0.1:8081:8080"]
    volumes: [home-2:/var/lib/windrow]

volumes:
  postgres:
  s3:
  home-1:
  home-2:
