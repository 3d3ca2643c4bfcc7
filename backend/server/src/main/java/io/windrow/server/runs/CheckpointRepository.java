package io.windrow.server.runs;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;

interface CheckpointRepository extends JpaRepository<CheckpointRow, UUID> {
    Optional<CheckpointRow> findByIdAndRunId(UUID id, UUID run);

    List<CheckpointRow> findByRunIdAndPositionLessThanOrderByPositionDesc(UUID run, long before, Limit limit);

    @Modifying
    @Query(nativeQuery = true, value = "update checkpoint set state = :state where id = :id")
    void saveState(UUID id, byte[] state);

    @Query(nativeQuery = true, value = "select state from checkpoint where id = :id")
    byte @Nullable [] findState(UUID id);
}
