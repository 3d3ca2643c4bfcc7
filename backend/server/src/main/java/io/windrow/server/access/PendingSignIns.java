package io.windrow.server.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.client.web.AuthorizationRequestRepository;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Keeps a sign-in's state, nonce and verifier in a cookie, so that the provider may send the browser to any replica. */
final class PendingSignIns implements AuthorizationRequestRepository<OAuth2AuthorizationRequest> {
    private static final String COOKIE = "windrow_sign_in";
    private static final Duration LIFETIME = Duration.ofMinutes(15);

    private record Pending(
            String provider,
            String client,
            @Nullable String redirect,
            Set<String> scopes,
            @Nullable String state,
            Map<String, Object> attributes) {}

    @Override
    public void saveAuthorizationRequest(
            OAuth2AuthorizationRequest asked, HttpServletRequest request, HttpServletResponse response) {
        byte[] json = JsonMapper.shared()
                .writeValueAsBytes(new Pending(
                        asked.getAuthorizationUri(),
                        asked.getClientId(),
                        asked.getRedirectUri(),
                        asked.getScopes(),
                        asked.getState(),
                        asked.getAttributes()));
        Cookies.write(
                request,
                response,
                COOKIE,
                Base64.getUrlEncoder().withoutPadding().encodeToString(json),
                LIFETIME);
    }

    @Override
    public @Nullable OAuth2AuthorizationRequest loadAuthorizationRequest(HttpServletRequest request) {
        try {
            return Cookies.read(request, COOKIE)
                    .map(text ->
                            JsonMapper.shared().readValue(Base64.getUrlDecoder().decode(text), Pending.class))
                    .filter(pending ->
                            pending.state() != null && pending.state().equals(request.getParameter("state")))
                    .map(pending -> OAuth2AuthorizationRequest.authorizationCode()
                            .authorizationUri(pending.provider())
                            .clientId(pending.client())
                            .redirectUri(pending.redirect())
                            .scopes(pending.scopes())
                            .state(pending.state())
                            .attributes(pending.attributes())
                            .build())
                    .orElse(null);
        } catch (IllegalArgumentException | JacksonException damaged) {
            return null;
        }
    }

    @Override
    public @Nullable OAuth2AuthorizationRequest removeAuthorizationRequest(
            HttpServletRequest request, HttpServletResponse response) {
        Cookies.remove(request, response, COOKIE);
        return loadAuthorizationRequest(request);
    }
}
