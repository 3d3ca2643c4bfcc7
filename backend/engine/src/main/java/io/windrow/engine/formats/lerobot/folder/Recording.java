package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's metadata, and the part of it that an import takes.
 *
 * @param listed every episode, because one that is left out still has its share of a video
 * @param listIsWhole false if damage took episodes off the list
 * @param episodes the episodes that are not excluded and whose files exist
 * @param cameras the video features that are not excluded and have files
 */
public record Recording(
        Source source,
        DatasetInfo info,
        Tasks tasks,
        List<Episode> listed,
        boolean listIsWhole,
        List<Episode> episodes,
        List<String> cameras,
        Set<String> excludedFeatures) {

    public static Recording read(Source source, ImportOptions options, Findings findings) throws IOException {
        DatasetInfo info = DatasetInfo.read(source);
        List<String> cameras = new ArrayList<>(info.namesOf(Column.Content.VIDEO));
        cameras.removeAll(options.excludedFeatures());
        List<Episode> listed = DataFileSearch.locate(
                source, info, EpisodeList.read(source, info, cameras, findings), options.excludedEpisodes(), findings);
        if (findings.listIsWhole()) {
            checkExcludedEpisodes(listed, options);
        }
        for (String camera : List.copyOf(cameras)) {
            if (!hasFiles(source, info, camera, listed, findings)) {
                cameras.remove(camera);
            }
        }
        List<Episode> episodes = new ArrayList<>();
        for (Episode episode : listed) {
            if (!options.excludedEpisodes().contains(episode.number()) && isWhole(source, episode, cameras, findings)) {
                episodes.add(episode);
            }
        }
        findings.stopUnlessSkipping();
        Recording recording = new Recording(
                source,
                info,
                Tasks.read(source, info),
                listed,
                findings.listIsWhole(),
                episodes,
                cameras,
                options.excludedFeatures());
        recording.checkCounts(options, findings);
        return recording;
    }

    public DataFile open(String dataPath) throws IOException {
        return DataFile.open(source, dataPath, info, column -> !excludedFeatures.contains(column));
    }

    private static void checkExcludedEpisodes(List<Episode> listed, ImportOptions options) {
        Set<Long> unknown = new TreeSet<>(options.excludedEpisodes());
        listed.forEach(episode -> unknown.remove(episode.number()));
        if (!unknown.isEmpty()) {
            throw ImportOptions.invalid(
                    ImportOptions.EXCLUDE_EPISODES,
                    "names %s, which the dataset does not list. Use the source's own episode_index values."
                            .formatted(Wording.brief(unknown)));
        }
    }

    private static boolean hasFiles(
            Source source, DatasetInfo info, String camera, List<Episode> listed, Findings findings)
            throws IOException {
        if (!videosOf(camera, source, info).isEmpty()) {
            return true;
        }
        List<String> missing = listed.stream()
                .map(episode -> episode.clip(camera).path())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        findings.warn(
                "CAMERA_LEFT_OUT",
                "Camera '%s' is declared but has no files, so it is left out.%s"
                        .formatted(camera, missing.isEmpty() ? "" : " Missing: " + Wording.names(missing) + "."));
        return false;
    }

    private static List<String> videosOf(String camera, Source source, DatasetInfo info) throws IOException {
        return info.videoPath().matching(Map.of(PathTemplate.VIDEO_KEY, camera), source.files());
    }

    private static boolean isWhole(Source source, Episode episode, List<String> cameras, Findings findings)
            throws IOException {
        Map<String, @Nullable String> paths = new LinkedHashMap<>();
        paths.put("its rows", episode.dataPath());
        cameras.forEach(camera ->
                paths.put("camera '%s'".formatted(camera), episode.clip(camera).path()));
        List<String> problems = new ArrayList<>();
        for (Map.Entry<String, @Nullable String> part : paths.entrySet()) {
            String path = part.getValue();
            if (path == null) {
                problems.add("its metadata has no file index for %s, and no single file fits".formatted(part.getKey()));
            } else if (!source.exists(path)) {
                problems.add("'%s' is missing".formatted(path));
            }
        }
        if (!problems.isEmpty()) {
            findings.fault(episode.number(), String.join("; ", problems) + ".");
        }
        return problems.isEmpty();
    }

    private void checkCounts(ImportOptions options, Findings findings) throws IOException {
        long end = listed.isEmpty() ? 0 : listed.get(listed.size() - 1).number() + 1;
        info.checkTotal("total_episodes", listed.size(), findings);
        info.checkTotal("total_tasks", tasks.count(), findings);
        info.checkSplits(end, findings);
        if (!info.sharesFiles()) {
            info.checkTotal("total_chunks", (end + info.chunkSize() - 1) / info.chunkSize(), findings);
            long videos = 0;
            for (String camera : info.namesOf(Column.Content.VIDEO)) {
                videos += videosOf(camera, source, info).size();
            }
            info.checkTotal("total_videos", videos, findings);
        }
        Set<String> unlisted = new LinkedHashSet<>(info.dataPath().matching(Map.of(), source.files()));
        listed.forEach(episode -> unlisted.remove(episode.dataPath()));
        // A list that was cut off between two lines is still valid JSON.
        boolean endsEarly =
                !info.sharesFiles() && info.json().path("total_episodes").asLong(0) > listed.size();
        if (!unlisted.isEmpty() && endsEarly && listIsWhole && options.skipFaults()) {
            findings.damagedList(
                    "'%s' ends after %s.".formatted(FolderLayout.V2_LIST, Wording.count(listed.size(), "episode")));
        }
        if (!unlisted.isEmpty()) {
            findings.warn(
                    "EPISODES_NOT_LISTED",
                    "Left out data files that no listed episode is in: %s.".formatted(Wording.names(unlisted)));
        }
    }
}
