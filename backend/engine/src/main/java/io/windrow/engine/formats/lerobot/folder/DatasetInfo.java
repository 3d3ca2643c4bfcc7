package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * A dataset's {@code info.json}.
 *
 * @param sharesFiles whether episodes share their files, as in v3.0
 */
public record DatasetInfo(
        boolean sharesFiles,
        double fps,
        long chunkSize,
        Map<String, Feature> features,
        PathTemplate dataPath,
        PathTemplate videoPath,
        JsonNode json) {
    public static final String PATH = "meta/info.json";

    private static final Set<String> VERSIONS = Set.of("v2.0", "v2.1", "v3.0");
    private static final long DEFAULT_CHUNK_SIZE = 1000;

    static DatasetInfo read(Source source) throws IOException {
        List<MetadataFile.Entry> entries = new ArrayList<>();
        MetadataFile.forEach(source, PATH, entries::add);
        if (entries.size() != 1 || !entries.get(0).json().isObject()) {
            throw Source.invalid("'%s' is not one JSON object. Repair it, or copy it again.".formatted(PATH));
        }
        MetadataFile.Entry info = entries.get(0);
        String version = info.field("codebase_version").asString("");
        if (!VERSIONS.contains(version)) {
            throw info.invalid("codebase_version", "v2.0, v2.1 or v3.0, by converting the dataset with LeRobot");
        }
        Double fps = info.number("fps");
        if (fps == null || fps <= 0) {
            throw info.invalid("fps", "a number above 0");
        }
        if (!info.field("features").isObject()) {
            throw info.invalid("features", "an object with an entry for each feature");
        }
        Map<String, Feature> features = new LinkedHashMap<>();
        info.field("features").forEachEntry((name, declaration) -> features.put(name, Feature.of(name, declaration)));
        long chunkSize = Objects.requireNonNullElse(info.count("chunks_size"), 0L);
        boolean sharesFiles = version.equals("v3.0");
        FolderLayout.check(source, version, sharesFiles);
        String data = sharesFiles
                ? "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
                : "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet";
        String video = sharesFiles
                ? "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"
                : "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4";
        Set<String> fields = new HashSet<>(Set.of("episode_index", "episode_chunk"));
        if (sharesFiles) {
            fields.addAll(Set.of("chunk_index", "file_index"));
        }
        PathTemplate dataPath =
                new PathTemplate("data_path", info.field("data_path").asString(data), fields);
        fields.add(PathTemplate.VIDEO_KEY);
        PathTemplate videoPath =
                new PathTemplate("video_path", info.field("video_path").asString(video), fields);
        return new DatasetInfo(
                sharesFiles,
                fps,
                chunkSize == 0 ? DEFAULT_CHUNK_SIZE : chunkSize,
                features,
                dataPath,
                videoPath,
                info.json());
    }

    List<String> namesOf(Column.Content content) {
        return features.values().stream()
                .filter(feature -> feature.content() == content)
                .map(Feature::name)
                .toList();
    }

    Column.Content contentOf(String column) {
        Feature feature = features.get(column);
        return feature == null ? Column.Content.VALUE : feature.content();
    }

    /** Warns if {@code info.json} gives this total and it differs from the count. */
    public void checkTotal(String name, long counted, Findings findings) {
        JsonNode total = json.path(name);
        if (json.hasNonNull(name) && total.asDouble(Double.NaN) != (double) counted) {
            findings.warn(
                    "STALE_METADATA",
                    "'%s' gives %s as %s, but the count is %d.".formatted(PATH, name, Wording.brief(total), counted));
        }
    }

    void checkSplits(long episodeEnd, Findings findings) {
        long splitEnd = json.path("splits")
                .valueStream()
                .map(range -> range.asString(""))
                .filter(range -> range.matches("\\d+:\\d{1,18}"))
                .mapToLong(range -> Long.parseLong(range.substring(range.indexOf(':') + 1)))
                .max()
                .orElse(episodeEnd);
        if (splitEnd != episodeEnd) {
            findings.warn(
                    "STALE_METADATA",
                    "'%s' has splits that end at episode %d, but the episodes end at %d. Splits are not imported."
                            .formatted(PATH, splitEnd, episodeEnd));
        }
    }
}
