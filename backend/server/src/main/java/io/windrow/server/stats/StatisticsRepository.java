package io.windrow.server.stats;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface StatisticsRepository extends JpaRepository<StatisticsRow, String> {

    @Modifying
    @Transactional
    @Query("insert into StatisticsRow (fingerprint, result) values (:fingerprint, :result) on conflict do nothing")
    void insertIfAbsent(String fingerprint, String result);

    @Modifying
    @Transactional
    @Query(
            "delete from StatisticsRow s where not exists (select 1 from VersionRow v where v.fingerprint = substring(s.fingerprint, 1, 64))")
    void deleteUnused();
}
