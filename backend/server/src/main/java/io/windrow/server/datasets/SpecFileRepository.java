package io.windrow.server.datasets;

import java.time.Instant;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface SpecFileRepository extends JpaRepository<SpecFileRow, String> {

    @Modifying
    @Transactional
    @Query("insert into SpecFileRow (reference, content) values (:reference, :content) on conflict do nothing")
    void insertIfAbsent(String reference, byte[] content);

    @Modifying
    @Transactional
    @NativeQuery("update spec_file set used_at = now() where reference = :reference")
    int markUsed(String reference);

    @Modifying
    @Transactional
    @NativeQuery("""
            delete from spec_file where used_at < :time
                and not exists (select 1 from dataset where strpos(spec, reference) > 0)
                and not exists (select 1 from version where strpos(manifest, reference) > 0)""")
    void deleteUnnamedAndUnusedSince(Instant time);
}
