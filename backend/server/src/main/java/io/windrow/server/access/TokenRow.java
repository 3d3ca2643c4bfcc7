package io.windrow.server.access;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An API token. Only the SHA-256 of its secret is stored. */
@Entity
@Table(name = "api_token")
class TokenRow {

    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    private long position;

    @Column(updatable = false)
    private String hash;

    private String name;

    @Enumerated(EnumType.STRING)
    private Role role;

    private @Nullable String createdBy;
    private Instant createdAt;
    private @Nullable Instant expiresAt;
    private @Nullable Instant usedAt;
    private @Nullable Instant revokedAt;

    protected TokenRow() {}

    TokenRow(String hash, String name, Role role, Instant now, @Nullable Integer days) {
        this.id = UUID.randomUUID();
        this.hash = hash;
        this.name = name;
        this.role = role;
        this.createdBy = Caller.currentName();
        this.createdAt = now;
        this.expiresAt = days == null ? null : now.plus(Duration.ofDays(days));
    }

    long position() {
        return position;
    }

    Tokens.ApiToken view() {
        return new Tokens.ApiToken(id, name, role, createdBy, createdAt, expiresAt, usedAt, revokedAt);
    }
}
