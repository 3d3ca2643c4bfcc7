package io.windrow.engine.formats.lerobot.numbering;

import io.windrow.engine.formats.lerobot.folder.Tasks;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives rows their {@code episode_index}, {@code index} and {@code task_index}. */
public final class Numbering {
    private final boolean renumbers;
    private final Map<Object, Long> taskNumbers = new HashMap<>();
    private long nextEpisode;
    private long nextIndex;
    private long nextTask;

    private Numbering(boolean renumbers) {
        this.renumbers = renumbers;
    }

    /** Keeps the source's numbers. */
    public static Numbering asRecorded() {
        return new Numbering(false);
    }

    /** Gives new numbers, which continue after those passed to {@link #follow}. */
    public static Numbering continuing() {
        return new Numbering(true);
    }

    public void follow(long episode, long index, Tasks.Task task) {
        nextEpisode = Math.max(nextEpisode, episode + 1);
        nextIndex = Math.max(nextIndex, index + 1);
        follow(task);
    }

    public void follow(Tasks.Task task) {
        if (task.number() != null) {
            taskNumbers.putIfAbsent(Objects.requireNonNullElse(task.text(), task.number()), task.number());
            nextTask = Math.max(nextTask, task.number() + 1);
        }
    }

    public long episode(long recorded) {
        return renumbers ? nextEpisode++ : recorded;
    }

    public long index(@Nullable Long recorded) {
        long index = renumbers || recorded == null ? nextIndex : recorded;
        nextIndex = Math.max(nextIndex, index + 1);
        return index;
    }

    Optional<Long> numberOf(String text) {
        return Optional.ofNullable(taskNumbers.get(text));
    }

    /** The table's number for a task. Tasks are matched by their text, or by their number if they have none. */
    @Nullable
    public Long task(Tasks.Task recorded) {
        Object identity = recorded.text() != null ? recorded.text() : recorded.number();
        return renumbers && identity != null
                ? taskNumbers.computeIfAbsent(identity, unused -> nextTask++)
                : recorded.number();
    }
}
