package io.windrow.server.versions;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface PinTagRepository extends JpaRepository<PinTagRow, String> {

    @Query("select i.id from InstallationRow i")
    UUID findInstallation();

    List<PinTagRow> findByVersionIdIsNull();

    List<PinTagRow> findByVersionIdIsNotNull();

    @NativeQuery("select pg_try_advisory_xact_lock_shared(:backupLock)")
    boolean isNoBackupRunning(long backupLock);

    @Modifying
    @Transactional
    @Query("""
            insert into PinTagRow (name, tableName, branch, jobId, attempt)
            values (:name, :table, :branch, :job, :attempt) on conflict do nothing""")
    void insertIfAbsent(String name, String table, String branch, UUID job, int attempt);

    @Modifying
    @Query("update PinTagRow t set t.versionId = :version where t.name = :name")
    void assign(String name, UUID version);

    @Modifying
    @Transactional
    @Query("delete from PinTagRow t where t.name = :name")
    void remove(String name);

    /** Whether no version holds the tag. Locking the row waits for a commit that is under way. During a backup it is always false. */
    @NativeQuery(
            "select version_id is null and pg_try_advisory_xact_lock_shared(:backupLock) from pin_tag where name = :name for update")
    Optional<Boolean> isLoose(String name, long backupLock);

    /** The versions that hold a tag on any branch of a table, oldest first. */
    @Query("""
            select v.id from VersionRow v where v.id in (select t.versionId from PinTagRow t where t.tableName = :table)
            order by v.createdAt""")
    List<UUID> findVersionsReading(String table);
}
