package io.windrow.server.access;

import java.time.Instant;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface SessionRepository extends JpaRepository<SessionRow, String> {

    @Query("select instant")
    Instant now();

    @Query("from SessionRow s where s.hash = :hash and s.expiresAt > instant")
    Optional<SessionRow> findValid(String hash);

    @Modifying
    @Transactional
    @Query("delete from SessionRow s where s.hash = :hash")
    void end(String hash);

    @Modifying
    @Transactional
    @Query("delete from SessionRow s where s.expiresAt < instant")
    void deleteExpired();
}
