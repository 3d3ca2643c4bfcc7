package io.windrow.server.exports;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;

/** An export exists while it has a row, since an object store cannot show or delete a folder in one step. */
@Entity
@Table(name = "export")
class ExportRow {

    /** The id of the job that made it. */
    @Id
    private UUID id;

    private String folder;

    @Column(insertable = false, updatable = false)
    private Instant createdAt;

    protected ExportRow() {}

    @SuppressWarnings("NullAway.Init") // The database sets createdAt.
    ExportRow(UUID id, String folder) {
        this.id = id;
        this.folder = folder;
    }

    String folder() {
        return folder;
    }
}
