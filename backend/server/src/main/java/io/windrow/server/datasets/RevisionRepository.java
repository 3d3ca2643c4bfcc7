package io.windrow.server.datasets;

import java.util.List;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;

interface RevisionRepository extends JpaRepository<RevisionRow, RevisionRow.Key> {
    List<RevisionRow> findByDatasetIdAndRevisionLessThanOrderByRevisionDesc(UUID dataset, long before, Limit limit);

    List<RevisionRow> findByDatasetIdAndRevisionBetweenOrderByRevision(UUID dataset, long first, long last);
}
