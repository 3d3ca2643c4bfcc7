package io.windrow.server.review;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.browse.GroupTable;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.version.Samples;
import io.windrow.server.quality.QualityReports;
import io.windrow.server.versions.Versions;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Keeps the galleries that were opened lately as JSON, since making one reads a row of every group. */
@Component
class GroupTables {
    private static final long MOST_BYTES = 48L << 20;

    private final Versions versions;
    private final QualityReports reports;
    private final ColumnCache columnCache;
    private final JsonMapper json;
    private final Cache<Key, byte[]> ready = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .<Key, byte[]>weigher((key, bytes) -> bytes.length)
            .build();

    private record Key(UUID version, Optional<Instant> checkedAt) {}

    GroupTables(Versions versions, QualityReports reports, ColumnCache columnCache, JsonMapper json) {
        this.versions = versions;
        this.reports = reports;
        this.columnCache = columnCache;
        this.json = json;
    }

    byte[] json(String id) {
        Samples samples = versions.open(id);
        BatchSource groups = samples.groups();
        UUID version = UUID.fromString(id);
        return ready.get(
                new Key(version, reports.checkedAt(version)),
                key -> json.writeValueAsBytes(GroupTable.of(
                        groups, samples::rows, reports.last(version).orElse(null), columnCache)));
    }
}
