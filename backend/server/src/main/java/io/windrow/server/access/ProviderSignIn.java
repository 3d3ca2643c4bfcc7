package io.windrow.server.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.oauth2.client.OAuth2LoginConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.client.OAuth2AuthorizedClient;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.core.user.OAuth2User;

/**
 * Signs a browser in through the provider. It ends with a session, or on the sign-in page with the reason for the
 * failure.
 */
record ProviderSignIn(Provider provider, Sessions sessions) {
    private static final Logger log = LoggerFactory.getLogger(ProviderSignIn.class);
    private static final String ACCESS_TOKEN = ProviderSignIn.class.getName() + ".accessToken";

    void configure(OAuth2LoginConfigurer<HttpSecurity> login) {
        login.clientRegistrationRepository(provider)
                .authorizedClientRepository(new NoProviderTokens())
                .loginPage("/")
                .authorizationEndpoint(endpoint -> endpoint.authorizationRequestRepository(new PendingSignIns()))
                .successHandler(this::succeed)
                .failureHandler(ProviderSignIn::fail)
                .withObjectPostProcessor(new ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter>() {
                    @Override
                    public <F extends OAuth2AuthorizationRequestRedirectFilter> F postProcess(F filter) {
                        filter.setAuthenticationFailureHandler(ProviderSignIn::fail);
                        return filter;
                    }
                });
    }

    private void succeed(HttpServletRequest request, HttpServletResponse response, Authentication result)
            throws IOException {
        Caller caller =
                provider.callerOf(((OAuth2User) Objects.requireNonNull(result.getPrincipal())).getAttributes(), (String)
                        request.getAttribute(ACCESS_TOKEN));
        if (caller.role() == Role.ANYONE) {
            response.sendRedirect(request.getContextPath() + "/?sign_in_error=no_role");
            return;
        }
        sessions.begin(caller, null, request, response);
        response.sendRedirect(request.getContextPath() + "/");
    }

    private static void fail(HttpServletRequest request, HttpServletResponse response, AuthenticationException failure)
            throws IOException {
        log.warn(
                "A sign-in through the provider failed: {}",
                NestedExceptionUtils.getMostSpecificCause(failure).toString().replaceAll("\\p{Cc}", " "));
        response.sendRedirect(request.getContextPath() + "/?sign_in_error=failed");
    }

    /** Windrow calls nothing in a user's name, so it keeps the provider's access token only until the request ends. */
    private static final class NoProviderTokens implements OAuth2AuthorizedClientRepository {
        @Override
        @SuppressWarnings("TypeParameterUnusedInFormals") // The interface has it so.
        public <T extends OAuth2AuthorizedClient> @Nullable T loadAuthorizedClient(
                String id, Authentication user, HttpServletRequest request) {
            return null;
        }

        @Override
        public void saveAuthorizedClient(
                OAuth2AuthorizedClient client,
                Authentication user,
                HttpServletRequest request,
                HttpServletResponse response) {
            request.setAttribute(ACCESS_TOKEN, client.getAccessToken().getTokenValue());
        }

        @Override
        public void removeAuthorizedClient(
                String id, Authentication user, HttpServletRequest request, HttpServletResponse response) {}
    }
}
