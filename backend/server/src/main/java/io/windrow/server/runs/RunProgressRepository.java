package io.windrow.server.runs;

import java.time.Instant;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.transaction.annotation.Transactional;

interface RunProgressRepository extends JpaRepository<RunProgressRow, UUID> {

    /** Several replicas may serve one run, so an older note never replaces a newer one. */
    @Modifying
    @Transactional
    @NativeQuery("""
            insert into run_progress as stored (run_id, step, read_at) values (:run, :step, :readAt)
            on conflict (run_id) do update set step = excluded.step, read_at = excluded.read_at
            where excluded.read_at >= stored.read_at""")
    void saveIfNewer(UUID run, long step, Instant readAt);
}
