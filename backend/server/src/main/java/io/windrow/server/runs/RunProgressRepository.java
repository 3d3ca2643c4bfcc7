package io.windrow.server.runs;

import java.time.Instant;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface RunProgressRepository extends JpaRepository<RunProgressRow, UUID> {

    /** Several replicas may serve one run, so an older note never replaces a newer one. */
    @Modifying
    @Transactional
    @Query("""
            insert into RunProgressRow p (runId, step, readAt) values (:run, :step, :readAt)
            on conflict (runId) do update set step = excluded.step, readAt = excluded.readAt
            where excluded.readAt >= p.readAt""")
    void saveIfNewer(UUID run, long step, Instant readAt);
}
