package io.windrow.server.access;

import io.windrow.engine.value.Digest;
import io.windrow.server.http.RecentLookups;
import io.windrow.server.secrets.Secrets;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Browsers' sessions. They are in the database, so every replica knows them. */
@Component
class Sessions {
    private static final String COOKIE = "windrow_session";

    private final SessionRepository repository;
    private final Tokens tokens;
    private final Duration lifetime;
    private final RecentLookups<Optional<SessionRow>> recent = RecentLookups.create();

    Sessions(SessionRepository repository, Tokens tokens, AccessSettings settings) {
        this.repository = repository;
        this.tokens = tokens;
        this.lifetime = settings.sessionLifetime();
    }

    void begin(Caller caller, @Nullable String tokenHash, HttpServletRequest request, HttpServletResponse response) {
        String secret = Secrets.generate();
        repository.deleteExpired();
        repository.save(new SessionRow(
                Digest.of(secret), caller, tokenHash, repository.now().plus(lifetime)));
        Cookies.write(request, response, COOKIE, secret, lifetime);
    }

    Optional<Caller> callerOf(HttpServletRequest request) {
        return Cookies.read(request, COOKIE)
                .flatMap(secret -> recent.get(Digest.of(secret), repository::findValid))
                .flatMap(session -> session.tokenHash() == null
                        ? Optional.of(session.caller())
                        : tokens.holderOf(session.tokenHash()));
    }

    void end(HttpServletRequest request, HttpServletResponse response) {
        Cookies.read(request, COOKIE).map(Digest::of).ifPresent(hash -> {
            repository.end(hash);
            recent.invalidateAll();
        });
        Cookies.remove(request, response, COOKIE);
    }
}
