package io.windrow.server.access;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.util.function.SingletonSupplier;

/** The OpenID Connect provider. It is first asked when it is needed, so tokens work while it is away. */
final class Provider implements ClientRegistrationRepository {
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
        // Providers mark access tokens JWT, at+jwt or not at all.
        NimbusJwtDecoder jwts = NimbusJwtDecoder.withIssuerLocation(settings.issuer())
                .validateType(false)
                .build();
        jwts.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                new JwtTimestampValidator(),
                new JwtIssuerValidator(settings.issuer()),
                new JwtAudienceValidator(Objects.requireNonNullElse(settings.audience(), settings.clientId()))));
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

    Caller holderOf(String jwt) {
        try {
            return callerOf(decoder.obtain().decode(jwt).getClaims());
        } catch (BadJwtException e) {
            throw new WindrowException(
                    ErrorCode.UNAUTHENTICATED,
                    "The JWT has expired, or is not one that %s made for this server. Get a new one."
                            .formatted(settings.issuer()));
        } catch (JwtException e) {
            throw away(e);
        }
    }

    /** With the highest role that the claims give, which may be none. */
    Caller callerOf(Map<String, Object> claims) {
        Object claimed = claims.get(settings.rolesClaim());
        if (claimed == null) {
            claimed = claims;
            for (String step : settings.rolesClaim().split("\\.", -1)) {
                claimed = claimed instanceof Map<?, ?> object ? object.get(step) : null;
            }
        }
        Collection<?> values = claimed instanceof Collection<?> list ? list : Collections.singleton(claimed);
        Role role = Stream.of(Role.values())
                .filter(each ->
                        each == settings.defaultRole() || namesOf(each).stream().anyMatch(values::contains))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new Caller(String.valueOf(claims.getOrDefault(settings.nameClaim(), claims.get("sub"))), role);
    }

    /** Once any role is mapped, a group that merely happens to be called "admin" gives nothing. */
    private List<String> namesOf(Role role) {
        return settings.roles().isEmpty()
                ? List.of(role.toString())
                : settings.roles().getOrDefault(role, List.of());
    }
}
