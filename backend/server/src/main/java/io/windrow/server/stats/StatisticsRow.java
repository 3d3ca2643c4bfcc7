package io.windrow.server.stats;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The statistics, as JSON, that all versions with one fingerprint share. The key of those of samples has a word after the fingerprint. */
@Entity
@Table(name = "statistics")
class StatisticsRow {

    @Id
    private String fingerprint;

    private String result;

    protected StatisticsRow() {}

    String result() {
        return result;
    }
}
