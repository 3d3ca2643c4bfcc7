package io.windrow.server.quality;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;

interface QualityReportRepository extends JpaRepository<QualityReportRow, UUID> {

    @Query("select q.checkedAt from QualityReportRow q where q.versionId = :version")
    Optional<Instant> findCheckedAt(UUID version);

    @Modifying
    @Query("""
            insert into QualityReportRow (versionId, report, checkedAt) values (:version, :report, instant)
            on conflict (versionId) do update set report = excluded.report, checkedAt = excluded.checkedAt""")
    void replace(UUID version, String report);
}
