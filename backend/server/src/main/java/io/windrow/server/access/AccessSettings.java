package io.windrow.server.access;

import io.windrow.server.startup.StartupException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/**
 * The {@code windrow.auth.*} settings.
 *
 * @param enabled asks for a token even with neither an admin token nor a provider
 */
public record AccessSettings(
        @DefaultValue("false") boolean enabled,
        @DefaultValue("") String adminToken,
        @DefaultValue("12h") Duration sessionLifetime,
        @DefaultValue Oidc oidc) {
    private static final String TOKEN = "[A-Za-z0-9._~+/-]{24,}=*";

    /**
     * The sign-in provider.
     *
     * @param rolesClaim a name, or a path with dots; by default {@code roles}, and the client's roles in Keycloak
     * @param roles for each role, the claim's values that give it; by default its own name
     * @param audience what a JWT must be addressed to, to serve as a bearer token; by default the client id
     */
    public record Oidc(
            @DefaultValue("") String issuer,
            @DefaultValue("") String clientId,
            @DefaultValue("") String clientSecret,
            @DefaultValue({"openid", "profile", "email"}) List<String> scopes,
            @DefaultValue("email") String nameClaim,
            @DefaultValue("") String rolesClaim,
            @DefaultValue Map<Role, List<String>> roles,
            @DefaultValue("anyone") Role defaultRole,
            @Nullable String audience) {
        boolean isSet() {
            return !issuer.isBlank();
        }

        @Override
        public String toString() {
            return issuer;
        }
    }

    /**
     * Reads and checks the settings. The checks are made here because Spring's binding errors would print the secrets.
     */
    public static AccessSettings of(Environment environment) {
        AccessSettings settings = Binder.get(environment).bindOrCreate("windrow.auth", AccessSettings.class);
        if (!settings.adminToken.isEmpty() && !settings.adminToken.matches(TOKEN)) {
            throw new StartupException(
                    "windrow.auth.admin-token has %d characters. It needs 24 or more, each a letter, a digit or one of . _ ~ + / -"
                            .formatted(settings.adminToken.length()),
                    "Make one with: openssl rand -hex 24");
        }
        if (settings.oidc.isSet() == settings.oidc.clientId().isBlank()) {
            throw new StartupException(
                    "windrow.auth.oidc.issuer and windrow.auth.oidc.client-id go together, and one is missing.",
                    "Give both, or neither.");
        }
        return settings;
    }

    public boolean requiresSignIn() {
        return enabled || !adminToken.isEmpty() || oidc.isSet();
    }

    @Override
    public String toString() {
        return "windrow.auth";
    }
}
