package io.windrow.server.access;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.util.function.SingletonSupplier;

/** The OpenID Connect provider. It is contacted only when first needed, so API tokens work while it is down. */
final class Provider implements ClientRegistrationRepository {
    private static final Logger log = LoggerFactory.getLogger(Provider.class);
    private static final String ID = "oidc";
    static final String SIGN_IN_PATH = "/oauth2/authorization/" + ID;

    private final AccessSettings.Oidc settings;
    private final SingletonSupplier<ClientRegistration> registration =
            SingletonSupplier.of(() -> discovered(this::register));
    private final SingletonSupplier<JwtDecoder> decoder = SingletonSupplier.of(() -> discovered(this::decoder));

    Provider(AccessSettings.Oidc settings) {
        this.settings = settings;
    }

    @Override
    public @Nullable ClientRegistration findByRegistrationId(String id) {
        return id.equals(ID) ? registration.obtain() : null;
    }

    private ClientRegistration register() {
        ClientRegistration.Builder client = ClientRegistrations.fromIssuerLocation(settings.issuer())
                .registrationId(ID)
                .clientId(settings.clientId())
                .scope(settings.scopes());
        return (settings.clientSecret().isEmpty()
                        ? client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                        : client.clientSecret(settings.clientSecret()))
                .build();
    }

    private JwtDecoder decoder() {
        // Providers set an access token's type to JWT or at+jwt, or leave it out.
        NimbusJwtDecoder jwts = NimbusJwtDecoder.withIssuerLocation(settings.issuer())
                .validateType(false)
                .build();
        jwts.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                new JwtTimestampValidator(), new JwtIssuerValidator(settings.issuer())));
        return jwts;
    }

    private <T> T discovered(Supplier<T> discovery) {
        try {
            return discovery.get();
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw away(e);
        }
    }

    private WindrowException away(Exception cause) {
        return new WindrowException(
                ErrorCode.UNAVAILABLE,
                "The sign-in provider at %s does not answer as one. Check it and windrow.auth.oidc.issuer."
                        .formatted(settings.issuer()),
                cause);
    }

    Caller holderOf(String token) {
        try {
            Jwt jwt = decoder.obtain().decode(token);
            if (!isForThisServer(jwt)) {
                throw new BadJwtException("It has another audience");
            }
            return callerOf(jwt.getClaims(), List.of(jwt.getClaims()));
        } catch (BadJwtException e) {
            throw new WindrowException(
                    ErrorCode.UNAUTHENTICATED,
                    "The JWT has expired, or is not one that %s made for this server. Get a new one."
                            .formatted(settings.issuer()));
        } catch (JwtException e) {
            throw away(e);
        }
    }

    private boolean isForThisServer(Jwt jwt) {
        List<String> audience = Objects.requireNonNullElse(jwt.getAudience(), List.of());
        if (settings.audience() != null) {
            return audience.contains(settings.audience());
        }
        // Keycloak leaves a client out of the audience of its own access tokens, and names it in azp.
        return audience.contains(settings.clientId())
                || ("Bearer".equals(jwt.getClaims().get("typ"))
                        && settings.clientId().equals(jwt.getClaims().get("azp")));
    }

    /** The person who has just signed in. The access token is read too, because Keycloak puts roles only there. */
    Caller callerOf(Map<String, Object> identity, String accessToken) {
        return callerOf(identity, List.of(identity, claimsOf(accessToken)));
    }

    /** The claims of an access token. They are empty if the token is opaque, or is meant for another service. */
    private Map<String, Object> claimsOf(String accessToken) {
        try {
            return accessToken.contains(".")
                    ? decoder.obtain().decode(accessToken).getClaims()
                    : Map.of();
        } catch (BadJwtException e) {
            return Map.of();
        } catch (JwtException | WindrowException e) {
            log.warn("The provider's keys cannot be had, so roles in an access token were not read", e);
            return Map.of();
        }
    }

    /** Builds a caller with the highest role that any of the tokens grants, which may be none. */
    private Caller callerOf(Map<String, Object> identity, List<Map<String, Object>> tokens) {
        // Keycloak's realm roles count only if roles-claim names them, since a realm's "admin" is seldom meant for
        // Windrow.
        List<String> paths = settings.rolesClaim().isEmpty()
                ? List.of("roles", "resource_access.%s.roles".formatted(settings.clientId()))
                : List.of(settings.rolesClaim());
        List<Object> values = tokens.stream()
                .flatMap(claims -> paths.stream().flatMap(path -> valuesAt(claims, path)))
                .toList();
        Role role = Stream.of(Role.values())
                .filter(each ->
                        each == settings.defaultRole() || namesOf(each).stream().anyMatch(values::contains))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new Caller(String.valueOf(identity.getOrDefault(settings.nameClaim(), identity.get("sub"))), role);
    }

    /** The claim values at a dotted path. A name in the path, such as a client id, may itself contain dots. */
    private static Stream<Object> valuesAt(Map<?, ?> claims, String path) {
        Object value = claims.get(path);
        if (value != null) {
            return value instanceof Collection<?> list ? list.stream().map(Object.class::cast) : Stream.of(value);
        }
        return claims.entrySet().stream()
                .flatMap(claim -> claim.getValue() instanceof Map<?, ?> inner && path.startsWith(claim.getKey() + ".")
                        ? valuesAt(
                                inner, path.substring(claim.getKey().toString().length() + 1))
                        : Stream.empty());
    }

    /**
     * The claim values that grant a role. Once any role is mapped in the settings, roles' own names no longer count.
     */
    private List<String> namesOf(Role role) {
        return settings.roles().isEmpty()
                ? List.of(role.toString())
                : settings.roles().getOrDefault(role, List.of());
    }
}
