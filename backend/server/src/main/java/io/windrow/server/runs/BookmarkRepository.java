package io.windrow.server.runs;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface BookmarkRepository extends JpaRepository<BookmarkRow, UUID> {
    Optional<BookmarkRow> findByIdAndRunId(UUID id, UUID run);

    List<BookmarkRow> findByRunIdAndPositionLessThanOrderByPositionDesc(UUID run, long before, Limit limit);

    @Modifying
    @Transactional
    @Query("delete from BookmarkRow b where b.id = :id")
    void remove(UUID id);
}
