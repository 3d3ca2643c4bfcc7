package io.windrow.server.datasets;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface SpecFileRepository extends JpaRepository<SpecFileRow, String> {

    @Modifying
    @Transactional
    @Query("insert into SpecFileRow (reference, content) values (:reference, :content) on conflict do nothing")
    void insertIfAbsent(String reference, byte[] content);
}
