package io.windrow.server.versions;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.transaction.annotation.Transactional;

/** The queries are in SQL, since a trainer's first request after a start would wait for HQL to be parsed. */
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
    @NativeQuery("select used_at from version where id = :id")
    Optional<Instant> findUsedAt(UUID id);

    @Modifying
    @Transactional
    @NativeQuery("update version set used_at = :now where id = :id")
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
     * as long as a derived version.
     */
    @NativeQuery("""
            select id from version where number is null and (used_at < :derivedBefore
                or dataset_id is null and used_at < :previewBefore
                    and id not in (select version_id from quality_report))""")
    List<UUID> findUnused(Instant derivedBefore, Instant previewBefore);

    @Modifying
    @Transactional
    @NativeQuery("""
            insert into version (id, definition, manifest, fingerprint, created_at, used_at)
            values (:id, :definition, :manifest, :fingerprint, now(), now())
            on conflict (id) do update set used_at = excluded.used_at""")
    void savePreview(UUID id, String definition, String manifest, String fingerprint);
}
