package io.windrow.server.versions;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface VersionRepository extends JpaRepository<VersionRow, UUID> {
    /** Locks the row for deletion. Hibernate's write lock is weaker, and would let a new run refer to the version. */
    @NativeQuery("select * from version where id = :id for update")
    Optional<VersionRow> findLockedById(UUID id);

    @NativeQuery("select * from version where dataset_id = :dataset order by id for update")
    List<VersionRow> findLockedByDatasetId(UUID dataset);

    /** Takes a shared lock that blocks only a deletion. */
    @NativeQuery("select id from version where id = :id for key share")
    Optional<UUID> hold(UUID id);

    Optional<VersionRow> findFirstByDatasetIdNotNullOrderByUsedAtDesc();

    Optional<VersionRow> findByDatasetIdAndNumber(UUID dataset, int number);

    List<VersionRow> findByDatasetIdAndNumberLessThanOrderByNumberDesc(UUID dataset, int before, Limit limit);

    Optional<VersionRow> findFirstByParentIdAndFingerprintOrderByCreatedAtDesc(UUID parent, String fingerprint);

    default Optional<VersionRow> findLatest(UUID dataset) {
        return findByDatasetIdAndNumberLessThanOrderByNumberDesc(dataset, Integer.MAX_VALUE, Limit.of(1)).stream()
                .findFirst();
    }

    /** Readers ask for this every second, so it does not load the manifest. */
    @Query("select v.usedAt from VersionRow v where v.id = :id")
    Optional<Instant> findUsedAt(UUID id);

    @Modifying
    @Transactional
    @Query("update VersionRow v set v.usedAt = :now where v.id = :id")
    int markUsed(UUID id, Instant now);

    /** A read of samples never waits for a row. If this one is locked, the next read tries again. */
    @Modifying
    @Transactional
    @NativeQuery("""
            update version set used_at = :now
            where id = (select id from version where id = :id for no key update skip locked)""")
    void markUsedUnlessLocked(UUID id, Instant now);

    /**
     * The previews and derived versions that have expired. A preview with a quality report is under review, so it lives
     * as long as a derived version. The conditions are not grouped, since parentheses are slow to parse after each start.
     */
    @Query("""
            select v.id from VersionRow v where v.number is null and v.usedAt < :derivedBefore
                or v.number is null and v.datasetId is null and v.usedAt < :previewBefore
                    and v.id not in (select q.versionId from QualityReportRow q)""")
    List<UUID> findUnused(Instant derivedBefore, Instant previewBefore);

    @Modifying
    @Transactional
    @Query("""
            insert into VersionRow (id, definition, manifest, fingerprint, createdAt, usedAt)
            values (:id, :definition, :manifest, :fingerprint, instant, instant)
            on conflict (id) do update set usedAt = excluded.usedAt""")
    void savePreview(UUID id, String definition, String manifest, String fingerprint);
}
