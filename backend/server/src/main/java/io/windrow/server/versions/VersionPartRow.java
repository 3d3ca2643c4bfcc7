package io.windrow.server.versions;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.UUID;

/** Says that one version is made of another, which then cannot be deleted. */
@Entity
@Table(name = "version_part")
@IdClass(VersionPartRow.Key.class)
class VersionPartRow {

    record Key(UUID versionId, UUID partId) {}

    @Id
    private UUID versionId;

    @Id
    private UUID partId;

    protected VersionPartRow() {}

    VersionPartRow(UUID versionId, UUID partId) {
        this.versionId = versionId;
        this.partId = partId;
    }

    UUID versionId() {
        return versionId;
    }
}
