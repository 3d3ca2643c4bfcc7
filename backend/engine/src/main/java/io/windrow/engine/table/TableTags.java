package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.catalog.LastingTags;
import io.windrow.engine.table.catalog.Tables;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.paimon.fs.Path;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.tag.Tag;

/** Manages Paimon tags: the users' own, and those that keep Paimon from expiring the snapshots of pinned versions. */
public final class TableTags {
    public static final String RESERVED_PREFIX = "windrow_";

    private final Warehouse warehouse;

    /** A tag; {@code reserved} marks one of Windrow's, which holds a version or guards a restore. */
    public record TableTag(String name, long snapshot, boolean reserved) {}

    public TableTags(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public List<TableTag> list(TableName name) {
        return warehouse.tables().load(name, SnapshotRef.MAIN_BRANCH).tagManager().tagObjects().stream()
                .map(tag -> new TableTag(tag.getRight(), tag.getLeft().id(), isReserved(tag.getRight())))
                .sorted(Comparator.comparing(TableTag::name))
                .toList();
    }

    /** Creates a user's tag, or moves it. */
    public synchronized TableTag put(TableName name, String tag, long snapshot) {
        requireUsers(tag);
        new Snapshots(warehouse).resolve(new SnapshotChoice(name, SnapshotRef.MAIN_BRANCH, snapshot, null));
        FileStoreTable table = warehouse.tables().load(name, SnapshotRef.MAIN_BRANCH);
        Optional<Tag> existing = Tables.tag(table, tag);
        if (existing.isEmpty()) {
            table.createTag(tag, snapshot, null);
        } else if (existing.get().id() != snapshot) {
            table.replaceTag(tag, snapshot, null);
        }
        return new TableTag(tag, snapshot, false);
    }

    public synchronized void delete(TableName name, String tag) {
        requireUsers(tag);
        FileStoreTable table = warehouse.tables().load(name, SnapshotRef.MAIN_BRANCH);
        if (Tables.tag(table, tag).isEmpty()) {
            throw new WindrowException(
                    ErrorCode.NOT_FOUND, "Table '%s' has no tag '%s'. List its tags to see them.".formatted(name, tag));
        }
        remove(table, tag);
    }

    /** Tags a snapshot so that Paimon cannot expire it. Returns a reference that reads the snapshot through the tag. */
    public synchronized SnapshotRef hold(SnapshotRef source, String tag) {
        Snapshots snapshots = new Snapshots(warehouse);
        Snapshots.Verified found = snapshots.verify(source);
        LastingTags.write(found.table(), tag, found.stored());
        // Checks that the snapshot did not expire just before the tag was written.
        var unused = snapshots.verify(source);
        return source.withTag(tag);
    }

    /** The names of a branch's tags, from one listing. Empty if the table is gone. */
    public Set<String> names(TableName name, String branch) {
        return warehouse
                .tables()
                .find(name, branch)
                .map(table -> Set.copyOf(table.tagManager().allTagNames()))
                .orElse(Set.of());
    }

    /**
     * Writes a tag of {@link #hold} again if somebody removed it, or if an earlier release wrote it and {@code
     * expire_tags} could still remove it. Fails with {@code SOURCE_CHANGED} if its snapshot is gone.
     */
    public synchronized void renew(SnapshotRef held) {
        String tag = Objects.requireNonNull(held.tag());
        Snapshots.Verified found = new Snapshots(warehouse).verify(held);
        if (Tables.tag(found.table(), tag).filter(LastingTags::isLasting).isEmpty()) {
            LastingTags.write(found.table(), tag, found.stored());
        }
    }

    /**
     * Checks that a tagged snapshot still has all its files. An expiry that began before the tag was written may have
     * deleted some, and then this fails with {@code SOURCE_CHANGED}.
     */
    public void requireWhole(SnapshotRef held) {
        FileStoreTable table = warehouse.tables().load(TableName.parse(held.table()), held.branch());
        // The latest snapshot needs no check: no expiry touches it, and one that starts later sees the tag.
        if (!Objects.equals(table.snapshotManager().latestSnapshotId(), held.snapshot())) {
            new Snapshots(warehouse).open(held).requireFiles();
        }
    }

    /** Removes a tag made by {@link #hold}, if the tag and its table still exist. */
    public synchronized void release(TableName name, String branch, String tag) {
        warehouse.tables().find(name, branch).ifPresent(table -> remove(table, tag));
    }

    private static void remove(FileStoreTable table, String tag) {
        Path file = table.tagManager().tagPath(tag);
        try {
            // Earlier releases wrote a tag in place, so a crash could leave an empty file, which Paimon cannot read.
            if (table.fileIO().exists(file) && table.fileIO().getFileSize(file) > 0) {
                table.deleteTag(tag);
            }
            // Paimon only logs a failed delete, so the file is deleted here too, where a failure throws.
            table.fileIO().delete(file, false);
        } catch (IOException e) {
            throw WindrowException.from(e, "removing tag '%s'".formatted(tag));
        }
    }

    private static boolean isReserved(String tag) {
        return tag.toLowerCase(Locale.ROOT).startsWith(RESERVED_PREFIX);
    }

    private static void requireUsers(String tag) {
        if (isReserved(tag)) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    ("Tag '%s' starts with '%s', which marks the tags that keep versions alive. Choose another name,"
                                    + " or delete the version to release its tag.")
                            .formatted(Wording.brief(tag), RESERVED_PREFIX));
        }
        if (!Tables.isTagOrBranchName(tag)) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "'%s' is not a tag name. Use up to 120 letters, digits, '_', '-' or '.', starting with a letter or digit."
                            .formatted(Wording.brief(tag)));
        }
    }
}
