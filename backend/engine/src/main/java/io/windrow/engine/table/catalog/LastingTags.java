package io.windrow.engine.table.catalog;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.storage.DurableFiles;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import org.apache.paimon.Snapshot;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.tag.Tag;

/**
 * Writes the tags that Paimon must never remove. Its {@code expire_tags} removes every tag that was created before a
 * given time, and takes the file's own time for a tag that states none. So these tags state a time in the far future.
 */
public final class LastingTags {
    private static final LocalDateTime CREATED = LocalDateTime.of(9000, 1, 1, 0, 0);

    private LastingTags() {}

    /** Creates the tag, or replaces it in one step. */
    public static void write(FileStoreTable table, String name, Snapshot snapshot) {
        // Paimon reads a tag's creation time only if the tag has a retention too.
        Tag tag = Tag.fromSnapshotAndTagTtl(snapshot, Duration.ofDays(1), CREATED);
        try {
            DurableFiles.of(table).fileIO().overwriteFileUtf8(table.tagManager().tagPath(name), tag.toJson());
        } catch (IOException e) {
            throw WindrowException.from(e, "writing tag '%s'".formatted(name));
        }
    }

    public static boolean isLasting(Tag tag) {
        return CREATED.equals(tag.getTagCreateTime());
    }
}
