package io.windrow.server.versions;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.table.Footprints;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.Warehouse;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StorageController {
    private final TagHolderRepository holders;
    private final Footprints footprints;

    /**
     * @param bytes of the table's latest snapshot; null if the table is gone
     * @param retainedBytes of the files that only tags still have, the users' own included
     */
    record StoredTable(
            String table,
            String branch,
            @Nullable Long bytes,
            @Nullable Long retainedBytes,
            List<StoredVersion> versions) {}

    /** @param holds null if its tag is gone */
    record StoredVersion(
            UUID id,
            String dataset,
            @Nullable Integer number,
            Instant createdAt,
            long runs,
            @Nullable Holding holds) {}

    record Holding(
            long snapshot,
            long bytes,

            @Schema(description = "Those that the table's latest snapshot no longer has")
            long retainedBytes,

            @Schema(description = "Those of them that no other tag has")
            long exclusiveBytes,

            @Schema(
                    description =
                            "Whether the snapshot has expired, so that deleting the version frees its exclusive bytes at once")
            boolean expired) {}

    StorageController(TagHolderRepository holders, Warehouse warehouse) {
        this.holders = holders;
        this.footprints = new Footprints(warehouse);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/api/v1/storage")
    @Operation(summary = "List the tables that versions read, with the data that each version keeps alive")
    Page<StoredTable> listStorage(Paging paging) {
        return paging.pageByName(holders.findHeldBranches(), name -> name)
                .map(name -> name.split("\\$", 2))
                .map(name -> measure(name[0], name[1]));
    }

    private StoredTable measure(String table, String branch) {
        Optional<Footprints.OfTable> measured = footprints.of(TableName.parse(table), branch);
        Map<String, Footprints.OfTag> tags =
                measured.map(Footprints.OfTable::tags).orElse(Map.of());
        List<StoredVersion> versions = holders.findHolders(table, branch).stream()
                .map(holder -> new StoredVersion(
                        holder.version(),
                        holder.dataset(),
                        holder.number(),
                        holder.createdAt(),
                        holder.runs(),
                        holding(tags.get(holder.tag()))))
                .toList();
        return new StoredTable(
                table,
                branch,
                measured.map(Footprints.OfTable::bytes).orElse(null),
                measured.map(Footprints.OfTable::retainedBytes).orElse(null),
                versions);
    }

    private static @Nullable Holding holding(Footprints.@Nullable OfTag tag) {
        return tag == null
                ? null
                : new Holding(tag.snapshot(), tag.bytes(), tag.retainedBytes(), tag.exclusiveBytes(), tag.expired());
    }
}
