package io.windrow.server.datasets;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.UUID;

/** A curator's mark that a group was seen and kept. The key is a JSON array, always in one spelling. */
@Entity
@Table(name = "kept_group")
@IdClass(KeptGroupRow.Key.class)
class KeptGroupRow {

    record Key(UUID datasetId, String groupKey) {}

    @Id
    private UUID datasetId;

    @Id
    private String groupKey;

    protected KeptGroupRow() {}
}
