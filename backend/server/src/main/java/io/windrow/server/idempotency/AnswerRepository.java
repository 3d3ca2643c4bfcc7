package io.windrow.server.idempotency;

import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.transaction.annotation.Transactional;

interface AnswerRepository extends JpaRepository<AnswerRow, AnswerRow.Key> {

    @NativeQuery("""
            select * from idempotency_key
            where path = :path and key = :key and created_at >= now() - make_interval(secs => :lifetimeSeconds)""")
    Optional<AnswerRow> findUnexpired(String path, String key, long lifetimeSeconds);

    /** Locks the key by inserting its row, or by taking over an expired one. Returns 0 if the key has an answer. */
    @Modifying
    @NativeQuery("""
            insert into idempotency_key as stored (path, key, request_hash) values (:path, :key, :hash)
            on conflict (path, key) do update set request_hash = excluded.request_hash, created_at = now()
            where stored.created_at < now() - make_interval(secs => :lifetimeSeconds)""")
    int claim(String path, String key, byte[] hash, long lifetimeSeconds);

    @Modifying
    @Transactional
    @NativeQuery("delete from idempotency_key where created_at < now() - make_interval(secs => :lifetimeSeconds)")
    void deleteExpired(long lifetimeSeconds);
}
