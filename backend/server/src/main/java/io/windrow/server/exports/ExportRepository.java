package io.windrow.server.exports;

import java.time.Instant;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface ExportRepository extends JpaRepository<ExportRow, UUID> {

    boolean existsByFolder(String folder);

    @Modifying
    @Transactional
    @Query("delete from ExportRow e where e.id = :id")
    int remove(UUID id);

    @Modifying
    @Transactional
    @Query("delete from ExportRow e where e.createdAt < :time")
    void deleteMadeBefore(Instant time);
}
