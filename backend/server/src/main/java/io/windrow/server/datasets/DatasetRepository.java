package io.windrow.server.datasets;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface DatasetRepository extends JpaRepository<DatasetRow, UUID> {
    Optional<DatasetRow> findByName(String name);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<DatasetRow> findLockedByName(String name);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<DatasetRow> findLockedById(UUID id);

    List<DatasetRow> findByNameGreaterThanOrderByName(String after, Limit limit);

    List<DatasetRow> findBySpecContainingOrderByName(String text);

    Optional<DatasetActivity> findActivityByName(String name);
}
