package io.windrow.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Digest;
import io.windrow.server.http.Clock;
import io.windrow.server.http.Ids;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.http.RecentLookups;
import io.windrow.server.secrets.Secrets;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;

/** Makes, finds and revokes API tokens. */
@Component
class Tokens {
    private static final Duration USE_PRECISION = Duration.ofMinutes(1);

    private final TokenRepository repository;
    private final @Nullable String adminHash;
    private final RecentLookups<Optional<Caller>> recent = RecentLookups.create();

    /** @param usedAt to the minute */
    record ApiToken(
            UUID id,
            String name,
            Role role,
            @Nullable String createdBy,
            Instant createdAt,
            @Nullable Instant expiresAt,
            @Nullable Instant usedAt,
            @Nullable Instant revokedAt) {}

    /** @param secret shown this once */
    record IssuedToken(ApiToken token, String secret) {
        @Override
        public String toString() {
            return token.toString();
        }
    }

    Tokens(TokenRepository repository, AccessSettings settings) {
        this.repository = repository;
        this.adminHash = settings.adminToken().isEmpty() ? null : Digest.of(settings.adminToken());
    }

    IssuedToken issue(String name, Role role, @Nullable Integer days) {
        String secret = Secrets.generate();
        TokenRow row = repository.save(new TokenRow(Digest.of(secret), name, role, repository.now(), days));
        return new IssuedToken(row.view(), secret);
    }

    Page<ApiToken> list(Paging paging) {
        List<TokenRow> rows = repository.findByPositionLessThanOrderByPositionDesc(
                paging.afterNumber(Long.MAX_VALUE), Limit.of(paging.fetchSize()));
        return paging.page(rows, TokenRow::position).map(TokenRow::view);
    }

    void revoke(String id) {
        var unused = Ids.find(
                "token",
                id,
                key -> repository.revoke(key) == 1 ? Optional.of(key) : Optional.empty(),
                "Look in the list of tokens.");
        recent.invalidateAll();
    }

    Optional<Caller> holderOf(String hash) {
        if (adminHash != null && MessageDigest.isEqual(adminHash.getBytes(UTF_8), hash.getBytes(UTF_8))) {
            return Optional.of(new Caller("admin", Role.ADMIN));
        }
        return recent.get(hash, unused -> repository.findValid(hash).map(row -> use(row.view())));
    }

    private Caller use(ApiToken token) {
        if (token.usedAt() == null || token.usedAt().isBefore(Clock.now().minus(USE_PRECISION))) {
            repository.markUsed(token.id());
        }
        return new Caller(token.name(), token.role());
    }

    static WindrowException refusal() {
        return new WindrowException(
                ErrorCode.UNAUTHENTICATED, "The token is unknown, expired or revoked. Ask an admin for a new one.");
    }
}
