package io.windrow.server.access;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Digest;
import io.windrow.server.http.Routes;
import jakarta.servlet.DispatcherType;
import java.util.Optional;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.web.servlet.DelegatingFilterProxyRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.RequestRejectedHandler;

/** Sets up Spring Security, but only on a server that requires sign-in. */
@Configuration(proxyBeanMethods = false)
class AccessConfiguration {
    @Bean
    AccessSettings accessSettings(Environment environment) {
        return AccessSettings.of(environment);
    }

    static final class SignInRequired implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return AccessSettings.of(context.getEnvironment()).requiresSignIn();
        }
    }

    /** Refusals are thrown, and {@code GuardFilter} turns them into problem documents. */
    @Configuration(proxyBeanMethods = false)
    @Conditional(SignInRequired.class)
    @EnableWebSecurity
    static class WithSignIn {
        @Bean
        static DelegatingFilterProxyRegistrationBean securityFilter() {
            DelegatingFilterProxyRegistrationBean filter =
                    new DelegatingFilterProxyRegistrationBean("springSecurityFilterChain");
            filter.setDispatcherTypes(DispatcherType.REQUEST);
            filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 20);
            return filter;
        }

        @Bean
        SecurityFilterChain security(
                HttpSecurity http,
                AccessSettings settings,
                Tokens tokens,
                Sessions sessions,
                Routes routes,
                PathMappedEndpoints actuator) {
            Provider provider = settings.oidc().isSet() ? new Provider(settings.oidc()) : null;
            AuthenticationManager bearers = presented -> {
                String token = ((BearerTokenAuthenticationToken) presented).getToken();
                return tokens.holderOf(Digest.of(token))
                        .or(() -> Optional.ofNullable(provider)
                                .filter(unused -> token.contains("."))
                                .map(oidc -> oidc.holderOf(token)))
                        .orElseThrow(Tokens::refusal)
                        .authentication();
            };
            http.authorizeHttpRequests(
                            requests -> requests.anyRequest().access(new RouteGuard(routes, actuator.getAllPaths())))
                    .securityContext(contexts -> contexts.securityContextRepository(new SessionContexts(sessions)))
                    .oauth2ResourceServer(server -> server.authenticationManagerResolver(request -> bearers)
                            .authenticationEntryPoint((request, response, malformed) -> {
                                throw Tokens.refusal();
                            }))
                    // GuardFilter refuses foreign origins and sets the headers.
                    .csrf(AbstractHttpConfigurer::disable)
                    .headers(AbstractHttpConfigurer::disable)
                    .sessionManagement(AbstractHttpConfigurer::disable)
                    .requestCache(AbstractHttpConfigurer::disable)
                    .logout(AbstractHttpConfigurer::disable);
            if (provider != null) {
                http.oauth2Login(new ProviderSignIn(provider, sessions)::configure);
            }
            return http.build();
        }

        @Bean
        RequestRejectedHandler oddRequests() {
            return (request, response, failure) -> {
                throw new WindrowException(
                        ErrorCode.MALFORMED_REQUEST,
                        "The request has an unusual method or header, or its path has '//', '..', ';' or an encoded '/', '.' or '%'. Remove it.");
            };
        }
    }
}
