package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.table.Keys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the list of episodes, and works out which files each one is in. */
final class EpisodeList {

    private final Source source;
    private final List<SourceFile> files;
    private final DatasetInfo info;
    private final List<String> cameras;
    private final SortedMap<Long, Episode> episodes = new TreeMap<>();
    private final Map<Map<String, Object>, List<String>> videosMatching = new HashMap<>();

    private EpisodeList(Source source, DatasetInfo info, List<String> cameras) throws IOException {
        this.source = source;
        this.files = source.files();
        this.info = info;
        this.cameras = cameras;
    }

    /**
     * Reads the episodes, in order of their numbers. A damaged list file is noted as a fault, and gives the episodes
     * before the damage.
     */
    static List<Episode> read(Source source, DatasetInfo info, List<String> cameras, Findings findings)
            throws IOException {
        EpisodeList list = new EpisodeList(source, info, cameras);
        for (String path : list.paths()) {
            List<MetadataFile.Entry> entries = new ArrayList<>();
            try {
                MetadataFile.forEach(source, path, entries::add);
            } catch (WindrowException e) {
                if (!Findings.isFaultOfTheSource(e) || !source.exists(path)) {
                    throw e;
                }
                findings.damagedList(e.detail());
            }
            entries.forEach(list::add);
        }
        findings.stopUnlessSkipping();
        return List.copyOf(list.episodes.values());
    }

    private List<String> paths() {
        if (!info.sharesFiles()) {
            return List.of(FolderLayout.V2_LIST);
        }
        List<String> paths = files.stream()
                .map(SourceFile::path)
                .filter(FolderLayout::isV3List)
                .toList();
        if (paths.isEmpty()) {
            throw Source.invalid(
                    "'%s' has no Parquet file in '%s'. Restore that folder; if the recording is open, call finalize()."
                            .formatted(source.name(), FolderLayout.V3_LIST_FOLDER));
        }
        return paths;
    }

    private void add(MetadataFile.Entry entry) {
        long number = entry.requiredCount(Keys.EPISODE);
        Map<String, Episode.Clip> clips = new HashMap<>();
        for (String camera : cameras) {
            clips.put(camera, clip(entry, number, camera));
        }
        JsonNode tasks = entry.field("tasks");
        JsonNode task = tasks.isArray() && tasks.size() == 1 ? tasks.path(0) : tasks;
        Episode episode = new Episode(
                number,
                length(entry),
                task.isString() ? task.asString().intern() : null,
                info.dataPath().render(fields(entry, number, "data")),
                Map.copyOf(clips));
        Episode earlier = episodes.put(number, episode);
        // In v2 the number alone names the files, and LeRobot too takes the later of two lines.
        if (info.sharesFiles() && earlier != null && !earlier.equals(episode)) {
            throw Source.invalid("'%s' lists episode %d a second time, differently. Remove the row that is wrong."
                    .formatted(entry.path(), number));
        }
    }

    private static @Nullable Long length(MetadataFile.Entry entry) {
        Long length = entry.count("length");
        if (length != null) {
            return length;
        }
        Long from = entry.count("dataset_from_index");
        Long to = entry.count("dataset_to_index");
        return from == null || to == null ? null : Long.valueOf(to - from);
    }

    private Episode.Clip clip(MetadataFile.Entry entry, long number, String camera) {
        String prefix = "videos/" + camera;
        Map<String, Object> fields = fields(entry, number, prefix);
        fields.put(PathTemplate.VIDEO_KEY, camera);
        String path = info.videoPath().render(fields);
        if (path == null) {
            fields.keySet().removeAll(Set.of("episode_index", "episode_chunk"));
            List<String> candidates = videosMatching.computeIfAbsent(
                    fields, known -> info.videoPath().matching(known, files));
            path = candidates.size() == 1 ? candidates.get(0) : null;
        }
        return new Episode.Clip(path, entry.number(prefix + "/from_timestamp"), entry.number(prefix + "/to_timestamp"));
    }

    private Map<String, Object> fields(MetadataFile.Entry entry, long number, String prefix) {
        Map<String, Object> fields =
                new HashMap<>(Map.of("episode_index", number, "episode_chunk", number / info.chunkSize()));
        for (String field : List.of("chunk_index", "file_index")) {
            Long value = entry.count(prefix + "/" + field, prefix + "_" + field);
            if (value != null) {
                fields.put(field, value);
            }
        }
        return fields;
    }
}
