package io.windrow.server.runs;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface RunRepository extends JpaRepository<RunRow, UUID> {
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<RunRow> findLockedById(UUID id);

    List<RunRow> findByPositionLessThanOrderByPositionDesc(long before, Limit limit);

    List<RunRow> findByVersionIdAndPositionLessThanOrderByPositionDesc(UUID version, long before, Limit limit);

    Optional<RunRow> findFirstByFromCheckpoint(UUID checkpoint);
}
