package io.windrow.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Talks to a server as any client would. Paths are below /api/v1; a body is JSON text or a value to encode. */
public record ApiClient(URI root) {
    public static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public record Answer(HttpResponse<byte[]> response) {
        public int status() {
            return response.statusCode();
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }

        public byte[] bytes() {
            return response.body();
        }

        public String text() {
            return new String(bytes(), UTF_8);
        }

        /** The body of an answer that must be a success. */
        public JsonNode json() {
            assertThat(status()).as(text()).isBetween(200, 299);
            return JSON.readTree(bytes());
        }

        /** The body of an answer that must be this problem. */
        public JsonNode problem(int status, String code) {
            assertThat(status()).as(text()).isEqualTo(status);
            assertThat(header("Content-Type")).startsWith("application/problem+json");
            JsonNode problem = JSON.readTree(bytes());
            assertThat(problem.path("code").asString()).as(text()).isEqualTo(code);
            assertThat(problem.path("status").asInt()).isEqualTo(status);
            return problem;
        }
    }

    public Answer get(String path, String... headers) {
        return send("GET", path, null, headers);
    }

    public Answer post(String path, Object body, String... headers) {
        return send("POST", path, body, headers);
    }

    public Answer put(String path, Object body, String... headers) {
        return send("PUT", path, body, headers);
    }

    public Answer delete(String path, String... headers) {
        return send("DELETE", path, null, headers);
    }

    /** For paths outside the API. */
    public Answer getFromRoot(String path) {
        return send(HttpRequest.newBuilder(root.resolve(path)));
    }

    /** Submits a job and returns it once it has ended, in whatever state. */
    public JsonNode job(String path, Object body) {
        return awaitJob(post(path, body).json().path("id").asString());
    }

    public JsonNode awaitJob(String id) {
        JsonNode job = get("/jobs/" + id + "?wait=100").json();
        assertThat(job.path("state").asString()).isNotIn("queued", "running");
        return job;
    }

    /** Headers are names and values in turn. */
    public Answer send(String method, String path, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(root.resolve("/api/v1" + path));
        if (body == null) {
            request.method(method, BodyPublishers.noBody());
        } else {
            String text = body instanceof String given ? given : JSON.writeValueAsString(body);
            request.method(method, BodyPublishers.ofString(text)).header("Content-Type", "application/json");
        }
        for (int index = 0; index < headers.length; index += 2) {
            request.setHeader(headers[index], headers[index + 1]);
        }
        return send(request);
    }

    public Answer send(HttpRequest.Builder request) {
        try {
            return new Answer(HTTP.send(request.timeout(Duration.ofMinutes(2)).build(), BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
