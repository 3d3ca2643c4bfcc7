package io.windrow.server.jobs;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;

/** Reads jobs. It offers no writes, since those must go through the queue in {@link JobStore}. */
interface JobRepository extends Repository<JobRow, UUID> {
    Optional<JobRow> findById(UUID id);

    boolean existsById(UUID id);

    boolean existsByIdAndAttemptAndState(UUID id, int attempt, String state);

    long countByState(String state);

    @NativeQuery("select * from job where state in ('queued', 'running') and :thing = any(uses) order by position")
    List<JobRow> findOpenUsing(String thing);

    @NativeQuery("select id from job where lane = :lane and state not in ('queued', 'running')")
    List<UUID> findEndedIn(String lane);

    List<JobRow> findByPositionLessThanOrderByPositionDesc(long before, Limit limit);
}
