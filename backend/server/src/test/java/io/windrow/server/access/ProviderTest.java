package io.windrow.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ApiClient;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.Test;

class ProviderTest extends GuardedServer {
    private static DefaultOAuth2TokenCallback account(String issuer, String audience, long seconds, String... groups) {
        return new DefaultOAuth2TokenCallback(
                issuer,
                "subject-7",
                "JWT",
                List.of(audience),
                Map.of("email", "desk@example.org", "realm", Map.of("groups", List.of(groups))),
                seconds);
    }

    /** Follows a browser through the provider, and gives the server's last answer. */
    private static ApiClient.Answer signIn(boolean sameBrowser, String... groups) {
        ApiClient.Answer start = guarded.getFromRoot(
                guarded.get("/session").json().get("provider_url").asString());
        assertThat(start.header("Location"))
                .contains("code_challenge=", "nonce=")
                .doesNotContain(CLIENT_SECRET);
        if (sameBrowser) {
            PROVIDER.enqueueCallback(account("team", "windrow", 600, groups));
        }
        ApiClient.Answer back = guarded.getFromRoot(start.header("Location"));
        HttpRequest.Builder callback = HttpRequest.newBuilder(URI.create(back.header("Location")));
        return guarded.send(sameBrowser ? callback.headers(cookieOf(start, "windrow_sign_in")) : callback);
    }

    @Test
    void browserGetsASessionWithTheHighestRoleOfItsGroups() {
        ApiClient.Answer end = signIn(true, "staff", "robots");

        assertThat(end.response().headers().allValues("Set-Cookie")).noneMatch(cookie -> cookie.contains("JSESSIONID"));
        assertThat(guarded.get("/session", cookieOf(end, "windrow_session"))
                        .json()
                        .get("caller"))
                .hasToString("{\"name\":\"desk@example.org\",\"role\":\"curator\"}");
    }

    @Test
    void accountWithoutARoleAndCallbackInAnotherBrowserGetNoSession() {
        ApiClient.Answer unmapped = signIn(true, "admin");
        ApiClient.Answer elsewhere = signIn(false, "data");

        assertThat(unmapped.header("Location")).endsWith("/?sign_in_error=no_role");
        assertThat(elsewhere.header("Location")).endsWith("/?sign_in_error=failed");
        assertThat(unmapped.response().headers() + " " + elsewhere.response().headers())
                .doesNotContain("windrow_session");
    }

    @Test
    void jwtServesAsABearerTokenOnlyIfItIsForThisServerAndFresh() {
        Function<DefaultOAuth2TokenCallback, ApiClient.Answer> call = account -> guarded.get(
                "/datasets",
                bearer(PROVIDER.issueToken(account.issuerId(), "windrow", account)
                        .serialize()));

        call.apply(account("team", "windrow", 600, "staff")).json();
        call.apply(account("team", "windrow", 600, "guests")).problem(403, "FORBIDDEN");
        call.apply(account("team", "another-app", 600, "staff")).problem(401, "UNAUTHENTICATED");
        call.apply(account("another-team", "windrow", 600, "staff")).problem(401, "UNAUTHENTICATED");
        call.apply(account("team", "windrow", -600, "staff")).problem(401, "UNAUTHENTICATED");
    }
}
