package io.windrow.server.versions;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** The id of this installation. It is part of each tag's name, so installations that share a warehouse stay apart. */
@Entity
@Table(name = "installation")
class InstallationRow {
    @Id
    private UUID id;

    protected InstallationRow() {}
}
