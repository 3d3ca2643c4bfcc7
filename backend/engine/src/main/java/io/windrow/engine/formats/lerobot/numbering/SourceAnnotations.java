package io.windrow.engine.formats.lerobot.numbering;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.lerobot.folder.DataFile;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.convert.Widening;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Finds which of a recording's annotations hold task numbers. It reads all their values before the survey, because the
 * answer changes how episodes are compared.
 *
 * @param columns the annotations whose values are all in the list of tasks
 * @param otherTasks by number, the tasks that annotations name in rows whose own task is another
 */
public record SourceAnnotations(Set<String> columns, NavigableMap<Long, String> otherTasks) {
    public static SourceAnnotations of(Recording recording, Progress progress) throws IOException {
        Map<String, Set<Long>> episodesByPath = new LinkedHashMap<>();
        recording
                .episodes()
                .forEach(episode -> episodesByPath
                        .computeIfAbsent(Objects.requireNonNull(episode.dataPath()), path -> new HashSet<>())
                        .add(episode.number()));
        Reading reading = new Reading(recording);
        boolean declared = recording.info().features().keySet().stream().anyMatch(reading::isAnnotation);
        for (Map.Entry<String, Set<Long>> file : episodesByPath.entrySet()) {
            progress.checkCancelled();
            reading.read(file.getKey(), file.getValue());
            if (!declared && reading.otherNumbers.isEmpty()) {
                break;
            }
        }
        reading.otherNumbers.keySet().removeAll(reading.ruledOut);
        NavigableMap<Long, String> texts = new TreeMap<>();
        reading.otherNumbers.values().stream()
                .flatMap(Set::stream)
                .forEach(number -> texts.put(
                        number, Objects.requireNonNull(recording.tasks().text(number))));
        return new SourceAnnotations(reading.otherNumbers.keySet(), texts);
    }

    private static final class Reading {
        private final Recording recording;
        private final Map<String, Set<Long>> otherNumbers = new TreeMap<>();
        private final Set<String> ruledOut = new HashSet<>();

        Reading(Recording recording) {
            this.recording = recording;
        }

        boolean isAnnotation(String name) {
            return name.startsWith(Annotations.PREFIX)
                    && !recording.excludedFeatures().contains(name);
        }

        void read(String path, Set<Long> episodes) throws IOException {
            Predicate<String> wanted = name -> isAnnotation(name) || Keys.RENUMBERED.contains(name);
            try (DataFile file = DataFile.open(recording.source(), path, recording.info(), wanted)) {
                List<Column> candidates = new ArrayList<>();
                for (Column column : file.features()) {
                    if (Annotations.mayHoldTasks(column)) {
                        candidates.add(column);
                        otherNumbers.putIfAbsent(column.name(), new HashSet<>());
                    } else if (!column.leafType().equals(Widening.ALWAYS_NULL)) {
                        ruledOut.add(column.name());
                    }
                }
                boolean isShared = recording.info().sharesFiles() && file.has(Keys.EPISODE);
                while (!candidates.isEmpty() && file.next()) {
                    if (!isShared || episodes.contains(file.integer(Keys.EPISODE))) {
                        readRow(file, candidates);
                    }
                }
            } catch (WindrowException e) {
                // The survey comes to the same fault, and names its episodes.
                if (!Findings.isFaultOfTheSource(e)) {
                    throw e;
                }
            }
        }

        private void readRow(DataFile file, List<Column> candidates) throws IOException {
            Long own = file.integer(Keys.TASK_INDEX);
            for (Column column : candidates) {
                for (Long number : Annotations.numbers(file.value(column), column.type())) {
                    if (recording.tasks().text(number) == null) {
                        ruledOut.add(column.name());
                    } else if (!number.equals(own)) {
                        Objects.requireNonNull(otherNumbers.get(column.name())).add(number);
                    }
                }
            }
        }
    }
}
