package io.windrow.server.datasets;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

/** A file that specs name by the digest of its content, such as a tokenizer. */
@Entity
@Table(name = "spec_file")
@Immutable
class SpecFileRow {

    @Id
    private String reference;

    private byte[] content;

    protected SpecFileRow() {}

    byte[] content() {
        return content;
    }
}
