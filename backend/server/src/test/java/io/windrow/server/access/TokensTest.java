package io.windrow.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ApiClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.LoggerFactory;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class TokensTest extends GuardedServer {
    private final JdbcClient database = GUARDED.getBean(JdbcClient.class);

    @Test
    void tokenIsStoredHashedAndEndsWithItsSessionsWhenRevoked() {
        JsonNode issued = issue("robot arm", "viewer");
        String secret = issued.get("secret").asString();
        ApiClient.Answer signIn = guarded.post("/session", Map.of("token", secret + "\n"));
        String[] cookie = cookieOf(signIn, "windrow_session");

        assertThat(signIn.header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax")
                .doesNotContain(secret);
        assertThat(guarded.get("/session", cookie).json().at("/caller/name").asString())
                .isEqualTo("robot arm");
        assertThat(database.sql("select t::text from api_token t union all select s::text from browser_session s")
                        .query(String.class)
                        .list())
                .isNotEmpty()
                .noneMatch(row -> row.contains("wr_"));
        assertThat(guarded.get("/tokens", bearer(ADMIN_TOKEN))
                        .json()
                        .at("/items/0/used_at")
                        .isString())
                .isTrue();

        guarded.delete("/tokens/" + issued.at("/token/id").asString(), bearer(ADMIN_TOKEN));

        assertThat(guarded.get("/datasets", bearer(secret)).header("WWW-Authenticate"))
                .isEqualTo("Bearer");
        guarded.get("/datasets", cookie).problem(401, "UNAUTHENTICATED");
        assertThat(guarded.get("/session", cookie).json().get("caller").isNull())
                .isTrue();
    }

    @Test
    void expiredTokenAndEndedSessionAreRefused() {
        String[] expired = holderOf("expired", "admin");
        database.sql("update api_token set expires_at = now() where name = 'expired'")
                .update();
        String[] cookie = cookieOf(guarded.post("/session", Map.of("token", ADMIN_TOKEN)), "windrow_session");
        guarded.get("/tokens", cookie).json();
        guarded.post("/uploads", null, cookie[0], cookie[1], "Origin", "http://elsewhere.example")
                .problem(403, "FORBIDDEN");
        guarded.delete("/session", cookie);

        guarded.get("/tokens", expired).problem(401, "UNAUTHENTICATED");
        guarded.get("/tokens", cookie).problem(401, "UNAUTHENTICATED");
        guarded.get("/tokens", bearer("not a token")).problem(401, "UNAUTHENTICATED");
        guarded.post("/tokens", Map.of("name", " ", "role", "viewer"), bearer(ADMIN_TOKEN))
                .problem(422, "INVALID_REQUEST");
    }

    @Test
    void editsPinsAndRunsCarryTheSignedInNameAndOnlyOwnersDeleteRuns() throws IOException {
        String[] curator = holderOf("curation desk", "curator");
        String[] trainer = holderOf("cluster a", "trainer");
        Path rows =
                Files.writeString(FILES.resolve(fresh("rows") + ".csv"), "episode_index,frame_index,x\n0,0,1\n0,1,2\n");
        finish(guarded.post("/imports", Map.of("source", rows.toString(), "table", "db.signed"), curator), curator);
        Map<String, Object> definition =
                Map.of("name", "signed", "kind", "windows", "spec", Map.of("query", Map.of("table", "db.signed")));
        guarded.post(
                        "/datasets",
                        definition,
                        curator[0],
                        curator[1],
                        "Windrow-Author",
                        "another",
                        "Idempotency-Key",
                        "k")
                .json();
        JsonNode pin = finish(guarded.post("/datasets/signed/versions", null, curator), curator);
        String version = pin.at("/result/version").asString();
        String run = "/runs/"
                + guarded.post("/runs", Map.of("version", version, "batch_size", 1), trainer)
                        .json()
                        .get("id")
                        .asString();

        assertThat(guarded.get("/datasets/signed/revisions", trainer)
                        .json()
                        .at("/items/0/author")
                        .asString())
                .isEqualTo("curation desk");
        assertThat(guarded.get("/versions/" + version, trainer)
                        .json()
                        .get("author")
                        .asString())
                .isEqualTo("curation desk");
        assertThat(guarded.get(run + "/batches/0", trainer).status()).isEqualTo(200);
        guarded.post("/datasets", definition, trainer[0], trainer[1], "Idempotency-Key", "k")
                .problem(403, "FORBIDDEN");
        guarded.post("/jobs/" + pin.get("id").asString() + "/cancel", null, trainer)
                .problem(403, "FORBIDDEN");
        guarded.delete(run, holderOf("cluster b", "trainer")).problem(403, "FORBIDDEN");
        assertThat(guarded.delete(run, trainer).status()).isEqualTo(204);
    }

    private static JsonNode finish(ApiClient.Answer submitted, String[] caller) {
        return guarded.get("/jobs/" + submitted.json().get("id").asString() + "?wait=100", caller)
                .json();
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void secretsReachNeitherAnErrorNorTheLog(CapturedOutput log) {
        String secret = issue("careless", "curator").get("secret").asString();
        String inUrl = "k3y/of+the+bucket";
        List<String> errors = Stream.of(
                        guarded.get("/datasets/" + secret, bearer(secret)),
                        guarded.get("/datasets/" + CLIENT_SECRET, bearer(secret)),
                        guarded.post("/session", "{\"token\": " + secret + "}"),
                        guarded.post("/session", Map.of("token", List.of(ADMIN_TOKEN))),
                        guarded.post(
                                "/imports",
                                Map.of("source", "s3://id:" + inUrl + "@bucket/a", "table", "a.b"),
                                bearer(secret)))
                .map(ApiClient.Answer::text)
                .toList();
        LoggerFactory.getLogger(TokensTest.class)
                .error(
                        "Failed with {}",
                        ADMIN_TOKEN,
                        new IOException(
                                "jdbc:postgresql://db/x?password=" + inUrl + " s3://id:" + inUrl + "@b " + secret));

        assertThat(errors).allMatch(error -> error.contains("\"detail\""));
        assertThat(log.getAll()).contains("Failed with [hidden]", "IOException");
        assertThat(errors + log.getAll()).doesNotContain(secret, ADMIN_TOKEN, CLIENT_SECRET, inUrl);
    }
}
