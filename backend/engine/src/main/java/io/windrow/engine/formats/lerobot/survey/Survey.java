package io.windrow.engine.formats.lerobot.survey;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.lerobot.folder.DataFile;
import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.ImportOptions;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.formats.lerobot.numbering.AnnotationMapping;
import io.windrow.engine.formats.lerobot.video.CameraVideos;
import io.windrow.engine.formats.lerobot.video.Footage;
import io.windrow.engine.formats.lerobot.video.FrameMatch;
import io.windrow.engine.formats.lerobot.video.FramesDigest;
import io.windrow.engine.formats.lerobot.video.VideoSupply;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.table.Keys;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The first pass: reads every episode's rows and videos, and keeps the episodes that can be served. */
public final class Survey {
    private static final int ROWS_PER_CANCEL_CHECK = 256;

    private final Recording recording;
    private final FrameReader media;
    private final @Nullable AnnotationMapping annotations;
    private final Findings findings;
    private final Progress progress;
    private final SortedMap<String, CameraVideos> cameras = new TreeMap<>();
    private final Map<SurveyedEpisode.Contents, SurveyedEpisode.Contents> sharedContents = new HashMap<>();
    private final List<SurveyedEpisode> served = new ArrayList<>();
    private final Set<String> storedNames = new HashSet<>();
    private long highestIndex = Long.MIN_VALUE;
    private long episodesDone;

    /**
     * @param annotations given only for an append, in which each episode also gets its {@link SurveyedEpisode.Identity}
     * @param turnsUpright whether a camera's videos are to be served as their rotation flag says
     */
    public Survey(
            Recording recording,
            VideoSupply videos,
            FrameReader media,
            @Nullable AnnotationMapping annotations,
            Predicate<String> turnsUpright,
            Findings findings,
            Progress progress) {
        this.recording = recording;
        this.media = media;
        this.annotations = annotations;
        this.findings = findings;
        this.progress = progress;
        for (String camera : recording.cameras()) {

            cameras.put(camera, new CameraVideos(recording, camera, videos, media, turnsUpright.test(camera)));
        }
    }

    /** The episodes that can be served, in order of their numbers. */
    public List<SurveyedEpisode> run() throws IOException {
        Map<String, Map<Long, Episode>> byFile = new LinkedHashMap<>();
        for (Episode episode : recording.episodes()) {
            byFile.computeIfAbsent(Objects.requireNonNull(episode.dataPath()), path -> new LinkedHashMap<>())
                    .put(episode.number(), episode);
        }
        Set<Long> listed = recording.listed().stream().map(Episode::number).collect(Collectors.toSet());
        for (Map.Entry<String, Map<Long, Episode>> file : byFile.entrySet()) {
            survey(file.getKey(), file.getValue(), listed);
            findings.stopUnlessSkipping();
        }
        checkExcludedFeatures();
        if (served.size() == recording.listed().size()) {
            long frames = served.stream().mapToLong(SurveyedEpisode::rows).sum();
            recording.info().checkTotal("total_frames", frames, findings);
        }
        served.sort(Comparator.comparingLong(SurveyedEpisode::number));
        return served;
    }

    private void survey(String path, Map<Long, Episode> episodes, Set<Long> listed) throws IOException {
        Map<Long, EpisodeRows> found = new HashMap<>();
        Map<Long, WindrowException> failures = new HashMap<>();
        try (DataFile file = recording.open(path)) {
            storedNames.addAll(file.storedNames());
            readRows(file, episodes, listed, found, failures);
        } catch (WindrowException e) {
            episodes.keySet().forEach(number -> failures.put(number, e));
        }
        for (Episode episode : episodes.values()) {
            progress.checkCancelled();
            WindrowException failure = failures.get(episode.number());
            EpisodeRows rows = found.remove(episode.number());
            if (failure != null) {
                findings.fault(episode.number(), failure);
            } else if (rows != null) {
                finish(path, rows);
            } else if (Objects.equals(episode.length(), 0L)) {
                findings.warn("EPISODES_EMPTY", "Episodes with no rows are left out.", episode.number(), "length 0.");
            } else {
                findings.fault(episode.number(), "'%s' has none of its rows.".formatted(path));
            }
            progress.report(++episodesDone, recording.episodes().size(), "episodes");
        }
    }

    private void readRows(
            DataFile file,
            Map<Long, Episode> episodes,
            Set<Long> listed,
            Map<Long, EpisodeRows> found,
            Map<Long, WindrowException> failures)
            throws IOException {
        boolean wholeFile = episodes.size() == 1 && !(recording.info().sharesFiles() && file.has(Keys.EPISODE));
        long first = episodes.keySet().iterator().next();
        Set<Long> unlisted = new HashSet<>();
        while (file.next()) {
            if (file.rowNumber() % ROWS_PER_CANCEL_CHECK == 0) {
                progress.checkCancelled();
            }
            long number = wholeFile ? first : file.requiredInteger(Keys.EPISODE);
            Episode episode = episodes.get(number);
            if (episode != null && !failures.containsKey(number)) {
                try {
                    found.computeIfAbsent(
                                    number, unused -> new EpisodeRows(recording, episode, file, media, annotations))
                            .addCurrentRow();
                } catch (WindrowException e) {
                    failures.put(number, e);
                }
            } else if (!listed.contains(number) && unlisted.add(number)) {
                findings.warn(
                        "EPISODES_NOT_LISTED",
                        "Left out rows of episodes that the metadata does not list.",
                        number,
                        "in '%s'.".formatted(file.path()));
            }
        }
    }

    private void finish(String path, EpisodeRows rows) throws IOException {
        Episode episode = rows.episode();
        double[] timestamps = rows.timestamps();
        List<FrameMatch> matches = new ArrayList<>();
        try {
            for (CameraVideos camera : cameras.values()) {
                matches.add(new FrameMatch(camera, episode, timestamps));
            }
        } catch (WindrowException e) {
            findings.fault(episode.number(), e);
            return;
        }
        rows.warn(highestIndex, findings);
        highestIndex = Math.max(highestIndex, rows.lastIndex());
        Map<String, Footage> footage = new HashMap<>();
        Map<String, FrameSize> sizes = new HashMap<>();
        for (FrameMatch match : matches) {
            match.warn(findings);
            footage.put(match.timeline().camera(), match.footage());
            sizes.put(match.timeline().camera(), match.timeline().index().size());
        }
        String values = rows.valuesDigest();
        served.add(new SurveyedEpisode(
                episode,
                path,
                rows.firstRow(),
                timestamps.length,
                sharedContents.computeIfAbsent(rows.contents(sizes), Function.identity()),
                Map.copyOf(footage),
                values == null
                        ? null
                        : new SurveyedEpisode.Identity(values, framesDigest(matches, timestamps.length))));
    }

    private static String framesDigest(List<FrameMatch> matches, int rows) throws IOException {
        try (FramesDigest digest = new FramesDigest()) {
            for (FrameMatch match : matches) {
                IntUnaryOperator frameOfRow = match.footage().frameOfRow();
                for (int row = 0; row < rows; row++) {
                    digest.add(match.timeline().video(), match.timeline().index(), frameOfRow.applyAsInt(row));
                }
            }
            return digest.hex();
        }
    }

    /**
     * Refuses an excluded feature that the dataset lacks. It runs last, because files may have columns that are not
     * declared.
     */
    private void checkExcludedFeatures() {
        Set<String> known = new TreeSet<>(recording.info().features().keySet());
        known.addAll(storedNames);
        for (String name : recording.excludedFeatures()) {
            if (!known.contains(name)) {
                throw ImportOptions.invalid(
                        Option.EXCLUDE,
                        "names '%s', which the dataset lacks. Its features are %s."
                                .formatted(Wording.brief(name), Wording.names(known)));
            }
        }
    }
}
