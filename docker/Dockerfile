# From the checkout's root: docker build -f docker/Dockerfile -t windrow .
FROM node:22-bookworm AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jdk-headless maven
WORKDIR /source
COPY . .
RUN make build

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl default-jre-headless libdav1d6 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home windrow \
    && install -d -o windrow /var/lib/windrow /data
COPY --from=build /source/backend/server/target/windrow.jar /opt/windrow/windrow.jar
USER 10001
WORKDIR /home/windrow
ENV LANG=C.UTF-8
ENV SERVER_ADDRESS=0.0.0.0
ENV WINDROW_HOME=/var/lib/windrow
ENV WINDROW_START_CACHE=/var/lib/windrow/start
ENV WINDROW_IMPORTROOTS=/data
VOLUME /var/lib/windrow
EXPOSE 8080
HEALTHCHECK --start-period=2m CMD ["curl", "--fail", "--silent", "http://localhost:8080/actuator/health/readiness"]
# The heap gets half of the memory. The rest is for video decoders and the page cache of the cache files.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-jar", "/opt/windrow/windrow.jar"]
