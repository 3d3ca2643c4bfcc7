package io.windrow.engine.table;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.Snapshot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * What made a snapshot. It is stored in the snapshot itself, so it outlives the job. A snapshot of an earlier release
 * has only its job, its action and its rows.
 *
 * @param rows those that it wrote or restored
 * @param episodes the values of {@code episode_index} that it wrote, as the first 1,000 ranges
 * @param restored the snapshot whose rows a restore brought back
 */
public record CommitNote(
        String job,
        Action action,
        @Nullable String source,
        @Nullable String author,
        long rows,
        long episodeCount,
        List<EpisodeRange> episodes,
        @Nullable Long restored) {
    static final String PROPERTY = "windrow.note";

    public enum Action {
        CREATE,
        APPEND,
        OVERWRITE,
        RESTORE
    }

    /** Both ends are included. */
    public record EpisodeRange(long first, long last) {}

    /** Who asks for a write, and what they call its source. */
    public record Credit(@Nullable String source, @Nullable String author) {
        public static final Credit NONE = new Credit(null, null);
    }

    /** Null for a snapshot that no import or restore made. */
    static @Nullable CommitNote of(Snapshot snapshot) {
        Map<String, String> properties = Objects.requireNonNullElse(snapshot.properties(), Map.of());
        String rows = properties.get(WriteTarget.ROWS_PROPERTY);
        if (rows == null || !snapshot.commitUser().startsWith(WriteTarget.USER_PREFIX)) {
            return null;
        }
        if (properties.containsKey(PROPERTY)) {
            return JsonMapper.shared().readValue(properties.get(PROPERTY), CommitNote.class);
        }
        Action action = snapshot.id() == Snapshot.FIRST_SNAPSHOT_ID
                ? Action.CREATE
                : snapshot.commitKind() == Snapshot.CommitKind.OVERWRITE ? Action.OVERWRITE : Action.APPEND;
        String job = snapshot.commitUser().substring(WriteTarget.USER_PREFIX.length());
        return new CommitNote(job, action, null, null, Long.parseLong(rows), 0, List.of(), null);
    }

    Map<String, String> asProperties() {
        return Map.of(
                PROPERTY, JsonMapper.shared().writeValueAsString(this), WriteTarget.ROWS_PROPERTY, Long.toString(rows));
    }
}
