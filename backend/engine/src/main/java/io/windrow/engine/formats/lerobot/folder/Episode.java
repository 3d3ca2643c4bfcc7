package io.windrow.engine.formats.lerobot.folder;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An episode as the metadata lists it. Whatever is null was not given and could not be inferred.
 *
 * @param onlyTask the text of its task, if it has exactly one
 * @param clips by camera
 */
public record Episode(
        long number,
        @Nullable Long length,
        @Nullable String onlyTask,
        @Nullable String dataPath,
        Map<String, Clip> clips) {
    /** Where one camera's frames are, in seconds into the file. */
    public record Clip(
            @Nullable String path,
            @Nullable Double from,
            @Nullable Double to) {}

    Episode inDataFile(String path) {
        return new Episode(number, length, onlyTask, path, clips);
    }

    public Clip clip(String camera) {
        return Objects.requireNonNull(clips.get(camera));
    }
}
