package io.windrow.server.versions;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

/**
 * Lists which versions hold which tags. The first query that calls a function takes long to parse, so these are kept out
 * of {@link PinTagRepository}, which every start builds.
 */
interface TagHolderRepository extends Repository<PinTagRow, String> {

    /** A version that holds a tag, with its dataset's name and its number of runs. */
    record TagHolder(
            String tag,
            UUID version,
            String dataset,
            @Nullable Integer number,
            Instant createdAt,
            long runs) {}

    /** Each as {@code table$branch}. A table's name has no '$'. */
    @Query("select distinct concat(t.tableName, '$', t.branch) from PinTagRow t where t.versionId is not null")
    List<String> findHeldBranches();

    @Query("""
            select new io.windrow.server.versions.TagHolderRepository$TagHolder(
                t.name, v.id, d.name, v.number, v.createdAt, (select count(r) from RunRow r where r.versionId = v.id))
            from PinTagRow t join VersionRow v on v.id = t.versionId join DatasetRow d on d.id = v.datasetId
            where t.tableName = :table and t.branch = :branch order by v.createdAt desc""")
    List<TagHolder> findHolders(String table, String branch);
}
