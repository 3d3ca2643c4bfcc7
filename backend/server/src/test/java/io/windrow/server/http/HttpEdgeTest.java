package io.windrow.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.server.ApiClient.Answer;
import io.windrow.server.ServerTest;
import jakarta.servlet.Filter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import tools.jackson.databind.JsonNode;

@ExtendWith(OutputCaptureExtension.class)
class HttpEdgeTest extends ServerTest {
    /** Java's client refuses to send a bad URL or another Host. */
    private static Socket sendRaw(String target, String host) throws IOException {
        Socket socket = new Socket(api.root().getHost(), api.root().getPort());
        socket.getOutputStream()
                .write("GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n"
                        .formatted(target, host)
                        .getBytes(UTF_8));
        return socket;
    }

    private static String getRaw(String target, String host) throws IOException {
        try (Socket socket = sendRaw(target, host)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /nothing                  | 404 | NOT_FOUND          | GET /api/v1/nothing
            /jobs/seven               | 404 | NOT_FOUND          | 'seven'
            /probe                    | 405 | METHOD_NOT_ALLOWED | POST
            /probe/rank               | 400 | MALFORMED_REQUEST  | 'world_size'
            /probe/rank?world_size=x  | 400 | MALFORMED_REQUEST  | 'world_size' is 'x'. Use an integer
            /probe/rank?world_size=0  | 422 | INVALID_REQUEST    | 'world_size' is '0'
            /probe/names?limit=0      | 422 | INVALID_REQUEST    | 'limit' is '0'
            /probe/names?limit=1001   | 422 | INVALID_REQUEST    | windrow.limits.page-size
            /probe/names?limit=few    | 400 | MALFORMED_REQUEST  | 'limit' is 'few'
            /probe/names?cursor=abc   | 400 | MALFORMED_REQUEST  | 'cursor' is 'abc'
            /probe/names?cursor=a%00  | 400 | MALFORMED_REQUEST  | U+0000
            """)
    void badCallIsAProblemEvenForAClientThatAcceptsOnlyHtml(String path, int status, String code, String complaint) {
        JsonNode problem = api.get(path, "Accept", "text/html").problem(status, code);

        assertThat(problem.path("detail").asString()).contains(complaint);
    }

    @Test
    void otherMediaTypesAreRefused() {
        api.post("/probe", "{}", "Content-Type", "application/x-www-form-urlencoded")
                .problem(415, "UNSUPPORTED_MEDIA_TYPE");
        api.get("/jobs", "Accept", "text/csv").problem(406, "NOT_ACCEPTABLE");
    }

    @Test
    void postToAnUnknownRouteIsNotFound() {
        api.post("/nothing", "{}").problem(404, "NOT_FOUND");
    }

    @Test
    void busyAnswerSaysWhenToRetry() {
        Answer answer = api.get("/probe/busy");

        answer.problem(429, "BUSY");
        assertThat(answer.header("Retry-After")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/jobs/%zz", "/api/v1/jobs/a%00", "/api/v1/jobs/{a}", "/api/v1/jobs?limit=%ff"})
    void urlThatTomcatRefusesIsAProblemToo(String target) throws IOException {
        assertThat(getRaw(target, "localhost"))
                .startsWith("HTTP/1.1 400")
                .contains("application/problem+json", "\"code\":\"MALFORMED_REQUEST\"");
    }

    @Test
    void onlyLoopbackNamesAreServed() throws IOException {
        assertThat(getRaw("/api/v1/jobs", "localhost:9000")).startsWith("HTTP/1.1 200");
        assertThat(getRaw("/api/v1/jobs", "[::1]:9000")).startsWith("HTTP/1.1 200");
        assertThat(getRaw("/api/v1/jobs", "localhost.example")).startsWith("HTTP/1.1 403");
        assertThat(getRaw("/", "127.0.0.1.example")).startsWith("HTTP/1.1 403");
    }

    @Test
    void aForwardedHostCannotStandInForAForeignOne() throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest("GET", "/api/v1/jobs") {
            @Override
            public String getServerName() {
                return "localhost";
            }
        };
        request.addHeader("Host", "rebound.example:8080");
        MockHttpServletResponse response = new MockHttpServletResponse();

        bean("guardFilter", Filter.class).doFilter(request, response, new MockFilterChain());

        assertThat(response.getStatus()).isEqualTo(403);
    }

    @Test
    void onlyTheServersOwnPagesMayCallIt() {
        api.get("/jobs", "Origin", api.root().toString()).json();
        for (String origin : List.of("https://elsewhere.example", "http://127.0.0.1:1", "null")) {
            api.post("/probe", "{}", "Origin", origin).problem(403, "FORBIDDEN");
        }
    }

    @Test
    void cursorsWalkAListOnce() {
        List<String> names = new ArrayList<>();
        JsonNode page;
        String cursor = "";
        do {
            page = api.get("/probe/names?limit=2&cursor=" + cursor).json();
            page.path("items").forEach(item -> names.add(item.asString()));
            cursor = page.path("next").asString();
        } while (!page.path("next").isNull());

        assertThat(names).containsExactly("ü/0", "ü/1", "ü/2", "ü/3", "ü/4");
        assertThat(api.get("/probe/names?limit=5").json().path("next").isNull()).isTrue();
    }

    @Test
    void failureBeforeTheFirstByteReplacesWhatWasWritten() {
        api.get("/probe/broken?after=10&sized=true").problem(503, "UNAVAILABLE");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void failureAfterTheFirstByteBreaksTheConnectionAndIsLogged(boolean sized, CapturedOutput log) {
        assertThatThrownBy(() -> api.get("/probe/broken?after=1000000&sized=" + sized))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(log).contains("failed after its first byte");
    }

    @Test
    void clientThatHangsUpIsNoError(CapturedOutput log) throws Exception {
        try (Socket socket = sendRaw("/api/v1/probe/endless", "localhost")) {
            socket.getInputStream().readNBytes(1000);
        }

        assertThat(bean(ProbeController.class).endlessStreamsEnded.tryAcquire(60, TimeUnit.SECONDS))
                .isTrue();
        api.get("/jobs").json();
        assertThat(log).doesNotContain("ERROR", "WARN");
    }
}
