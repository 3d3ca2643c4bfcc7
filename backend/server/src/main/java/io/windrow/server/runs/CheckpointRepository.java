package io.windrow.server.runs;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;

interface CheckpointRepository extends JpaRepository<CheckpointRow, UUID> {
    Optional<CheckpointRow> findByIdAndRunId(UUID id, UUID run);

    List<CheckpointRow> findByRunIdAndPositionLessThanOrderByPositionDesc(UUID run, long before, Limit limit);

    @Modifying
    @Query("update CheckpointState c set c.state = :state where c.id = :id")
    void saveState(UUID id, byte[] state);

    @Query("select s.state from CheckpointState s where s.id = :id")
    byte @Nullable [] findState(UUID id);

    @Query("""
            select s from CheckpointState s join CheckpointRow c on c.id = s.id
            where c.runId = :run and c.position between :first and :last and c.stateBytes <= :mostBytes""")
    List<CheckpointState> findSmallStates(UUID run, long first, long last, int mostBytes);

    /** Takes a shared lock that blocks only a deletion. */
    @NativeQuery("select id from checkpoint where id = :id for key share")
    Optional<UUID> hold(UUID id);

    @NativeQuery("select * from checkpoint where id = :id and run_id = :run for update")
    Optional<CheckpointRow> findForDeletion(UUID id, UUID run);
}
