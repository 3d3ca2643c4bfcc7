package io.windrow.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ApiClient;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EveryRouteTest extends GuardedServer {
    private static final List<String> ROLES = List.of("anyone", "viewer", "trainer", "curator", "admin");

    private record Route(String method, String path, String id, String role) {}

    private final List<Route> routes = guarded.getFromRoot("/v3/api-docs")
            .json()
            .get("paths")
            .propertyStream()
            .flatMap(path -> path.getValue()
                    .propertyStream()
                    .map(operation -> new Route(
                            operation.getKey().toUpperCase(Locale.ROOT),
                            path.getKey()
                                    .substring("/api/v1".length())
                                    .replace("{id}", new UUID(0, 0).toString())
                                    .replaceAll("\\{\\w+}", "1"),
                            operation.getValue().get("operationId").asString(),
                            operation.getValue().get("x-role").asString())))
            .toList();

    @Test
    void eachRoleReachesItsRoutesAndNoOthers() {
        assertThat(routes).hasSizeGreaterThan(80);
        for (String role : ROLES) {
            String[] headers = role.equals("anyone") ? new String[0] : holderOf("walker", role);
            for (Route route : routes) {
                ApiClient.Answer answer = guarded.send(
                        route.method(), route.path(), route.method().matches("POST|PUT") ? "{}" : null, headers);
                if (ROLES.indexOf(role) >= ROLES.indexOf(route.role())) {
                    assertThat(answer.status())
                            .as("%s as %s: %s", route, role, answer.text())
                            .isNotIn(401, 403)
                            .isLessThan(500);
                } else {
                    assertThat(answer.status())
                            .as("%s as %s", route, role)
                            .isEqualTo(role.equals("anyone") ? 401 : 403);
                }
            }
        }
    }

    /** A new route that changes something fails here unless it is a curator's, or is listed on purpose. */
    @Test
    void fewRoutesAreOpenOrLetALowerRoleSend() {
        assertThat(idsOf("anyone", ".*")).containsExactlyInAnyOrder("getSession", "signIn", "signOut");
        assertThat(idsOf("viewer", "POST|PUT|DELETE|PATCH"))
                .containsExactlyInAnyOrder(
                        "getBatch",
                        "lookupRows",
                        "queryAnchors",
                        "getSampleLengths",
                        "searchVersion",
                        "createPreview",
                        "guessLinks",
                        "decodeTokens",
                        "computeStats",
                        "diffVersions",
                        "measureLatency",
                        "cancelJob");
        assertThat(idsOf("trainer", ".*"))
                .containsExactlyInAnyOrder(
                        "createRun",
                        "deleteRun",
                        "getRunBatch",
                        "createCheckpoint",
                        "deleteCheckpoint",
                        "createBookmark",
                        "deleteBookmark",
                        "deriveVersion",
                        "deriveFromSearch",
                        "buildSearchIndex",
                        "startExport",
                        "deleteExport");
        assertThat(idsOf("admin", ".*")).containsExactlyInAnyOrder("listTokens", "createToken", "revokeToken");
    }

    private List<String> idsOf(String role, String methods) {
        return routes.stream()
                .filter(route -> route.role().equals(role) && route.method().matches(methods))
                .map(Route::id)
                .toList();
    }

    @Test
    void outsideTheApiOnlyProbesAndStaticFilesAreOpen() {
        for (String path : List.of(
                "/actuator/health",
                "/actuator/health/readiness",
                "/actuator/health/liveness",
                "/swagger-ui/index.html")) {
            assertThat(guarded.getFromRoot(path).status()).as(path).isEqualTo(200);
        }
        for (String path : List.of(
                "/actuator/prometheus",
                "/actuator",
                "/%61ctuator/prometheus",
                "/%61pi/v1/datasets",
                "/api/v1/unheard-of")) {
            guarded.getFromRoot(path).problem(401, "UNAUTHENTICATED");
        }
        guarded.getFromRoot("/actuator/health/../prometheus;x").problem(400, "MALFORMED_REQUEST");
        guarded.send(HttpRequest.newBuilder(guarded.root().resolve("/actuator/env"))
                        .headers(holderOf("prober", "curator")))
                .problem(403, "FORBIDDEN");
        assertThat(guarded.send("HEAD", "/datasets", null).status()).isEqualTo(401);
    }
}
