package io.windrow.engine.formats.episodes;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives out the numbers of episodes, rows and tasks. In an append they go on from those of the table. */
final class Numbering {
    private final Map<String, Long> tasks = new HashMap<>();
    private long episode = -1;
    private long index = -1;
    private long task = -1;

    /** Takes note of a row that the table has. */
    void follow(long storedEpisode, long storedIndex, @Nullable Long taskIndex, @Nullable Object text) {
        episode = Math.max(episode, storedEpisode);
        index = Math.max(index, storedIndex);
        if (taskIndex != null) {
            task = Math.max(task, taskIndex);
            if (text != null) {
                tasks.putIfAbsent(text.toString(), taskIndex);
            }
        }
    }

    void startEpisode() {
        episode++;
    }

    long episode() {
        return episode;
    }

    long nextIndex() {
        return ++index;
    }

    Long task(String text) {
        return tasks.computeIfAbsent(text, unused -> ++task);
    }
}
