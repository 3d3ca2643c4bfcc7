package io.windrow.server.access;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A browser's session. Only the SHA-256 of its cookie is stored. */
@Entity
@Table(name = "browser_session")
class SessionRow {

    @Id
    private String hash;

    private String name;

    @Enumerated(EnumType.STRING)
    private Role role;

    private @Nullable String tokenHash;

    @Column(updatable = false)
    private Instant expiresAt;

    protected SessionRow() {}

    SessionRow(String hash, Caller caller, @Nullable String tokenHash, Instant expiresAt) {
        this.hash = hash;
        this.name = caller.name();
        this.role = caller.role();
        this.tokenHash = tokenHash;
        this.expiresAt = expiresAt;
    }

    Caller caller() {
        return new Caller(name, role);
    }

    /** The token that was typed in to sign in, if any. The session ends when that token does. */
    @Nullable
    String tokenHash() {
        return tokenHash;
    }
}
