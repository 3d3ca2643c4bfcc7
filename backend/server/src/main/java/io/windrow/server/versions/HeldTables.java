package io.windrow.server.versions;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Tells what pinned versions, and a backup of them, need of a table. */
@Component
public class HeldTables {
    private static final Pattern PIN_TAG = Pattern.compile(TableTags.RESERVED_PREFIX + "\\p{XDigit}{8}_.*");

    private final PinTagRepository repository;
    private final Versions versions;

    HeldTables(PinTagRepository repository, Versions versions) {
        this.repository = repository;
        this.versions = versions;
    }

    /** The first few versions that read a table. */
    public List<Version> versionsReading(TableName table, int most) {
        return repository.findVersionsReading(table.toString()).stream()
                .limit(most)
                .map(id -> versions.get(id.toString()))
                .toList();
    }

    /** Whether a tag holds a version of another installation that shares the warehouse. */
    public boolean isOfAnotherInstallation(String tag) {
        return PIN_TAG.matcher(tag).matches() && !tag.startsWith(Pins.tagPrefix(repository.findInstallation()));
    }

    /** Refuses to remove files while a backup may be copying them. */
    public void requireNoBackup(String toDo) {
        if (!repository.isNoBackupRunning(Pins.TAG_RELEASE_LOCK)) {
            throw new WindrowException(
                    ErrorCode.IN_USE,
                    "Cannot %s while a backup is running. Try again when it has ended.".formatted(toDo));
        }
    }
}
