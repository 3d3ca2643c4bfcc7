package io.windrow.server.datasets;

import java.util.List;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;

interface KeptGroupRepository extends JpaRepository<KeptGroupRow, KeptGroupRow.Key> {

    @Query("select k.groupKey from KeptGroupRow k where k.datasetId = :dataset")
    List<String> findKeys(UUID dataset);

    /** One edit can mark any number of groups, so the keys go in a single array. */
    @Modifying
    @NativeQuery("insert into kept_group select :dataset, unnest(cast(:keys as text[])) on conflict do nothing")
    int mark(UUID dataset, String[] keys);

    @Modifying
    @NativeQuery("delete from kept_group where dataset_id = :dataset and group_key = any(:keys)")
    int unmark(UUID dataset, String[] keys);
}
