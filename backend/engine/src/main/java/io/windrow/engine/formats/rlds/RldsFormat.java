package io.windrow.engine.formats.rlds;

import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.episodes.EpisodeCursor;
import io.windrow.engine.formats.episodes.EpisodeFormat;
import io.windrow.engine.formats.episodes.FileEpisodes;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A {@code features.json}, and TFRecord shards beside it with an episode in each record. */
public final class RldsFormat extends EpisodeFormat {
    private static final String FEATURES = "features.json";
    private static final Pattern SHARD =
            Pattern.compile("[^-]+-(?<split>.+)\\.(?<format>tfrecord|array_record|riegeli)-\\d+-of-(?<count>\\d{1,9})");

    public RldsFormat(FrameReader media) {
        super(media);
    }

    @Override
    public String name() {
        return "rlds";
    }

    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        List<SourceFile> others = source.files().stream()
                .filter(file -> !SHARD.matcher(file.name()).matches())
                .toList();
        boolean hasShards = others.size() < source.files().size();
        boolean hasFeatures = others.stream().anyMatch(file -> file.name().equals(FEATURES));
        // Shards without their description, or a description without its shards, get an error that says so.
        boolean isOnlyMetadata = others.stream()
                .allMatch(file -> file.name().matches("(features|dataset_info|dataset_statistics.*)\\.json"));
        return hasShards ? hasFeatures || isOnlyMetadata : hasFeatures && others.size() > 1 && isOnlyMetadata;
    }

    @Override
    protected EpisodeCursor episodes(Reading reading) throws IOException {
        Source source = reading.source();
        List<SourceFile> shards = source.files().stream()
                .filter(file -> SHARD.matcher(file.name()).matches())
                .toList();
        List<String> folders = shards.stream()
                .map(file -> file.path()
                        .substring(0, file.path().length() - file.name().length()))
                .distinct()
                .toList();
        if (folders.size() != 1) {
            throw Source.invalid(
                    folders.isEmpty()
                            ? "'%s' has no shard, such as pick-train.tfrecord-00000-of-00001. Name the folder that has the shards."
                                    .formatted(source.name())
                            : "'%s' has several datasets or versions: %s. Import one of those folders."
                                    .formatted(source.name(), Wording.names(folders)));
        }
        String path = folders.get(0) + FEATURES;
        if (!source.exists(path)) {
            throw Source.invalid(
                    "'%s' has no %s, which says what its records hold. Name the whole folder that TensorFlow Datasets wrote."
                            .formatted(source.name(), path));
        }
        Features features = Features.read(source, path);
        check(shards, reading.notes());
        return new FileEpisodes(source, shards, (file, local) -> new Shard(file, local, features, part(file, "split")));
    }

    private static void check(List<SourceFile> shards, Notes notes) {
        for (SourceFile shard : shards) {
            if (!part(shard, "format").equals("tfrecord")) {
                throw Source.invalid(
                        "'%s' is not a TFRecord file. Convert it with: tfds convert_format --out_file_format=tfrecord"
                                .formatted(shard.path()));
            }
        }
        shards.stream()
                .collect(Collectors.groupingBy(shard -> part(shard, "split")))
                .forEach((split, present) -> {
                    int count = Integer.parseInt(part(present.get(0), "count"));
                    if (present.size() < count) {
                        notes.warn(
                                "SHARDS_MISSING",
                                "The split '%s' has only %d of its %d shards. You can append the others later."
                                        .formatted(split, present.size(), count));
                    }
                });
    }

    private static String part(SourceFile shard, String group) {
        Matcher name = SHARD.matcher(shard.name());
        return name.matches() ? name.group(group) : "";
    }
}
