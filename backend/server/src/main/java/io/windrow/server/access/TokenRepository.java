package io.windrow.server.access;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface TokenRepository extends JpaRepository<TokenRow, UUID> {

    /** The database's time. Tokens and sessions expire by it, so the replicas' clocks need not agree. */
    @Query("select instant")
    Instant now();

    List<TokenRow> findByPositionLessThanOrderByPositionDesc(long before, Limit limit);

    @Query(
            "from TokenRow t where t.hash = :hash and t.revokedAt is null and (t.expiresAt is null or t.expiresAt > instant)")
    Optional<TokenRow> findValid(String hash);

    @Modifying
    @Transactional
    @Query("update TokenRow t set t.usedAt = instant where t.id = :id")
    void markUsed(UUID id);

    @Modifying
    @Transactional
    @Query("update TokenRow t set t.revokedAt = coalesce(t.revokedAt, instant) where t.id = :id")
    int revoke(UUID id);
}
