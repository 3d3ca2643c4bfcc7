package io.windrow.engine.formats.lerobot.video;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.VideoIndex;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Finds where each episode starts and ends in one video file. */
public final class Timeline {
    /** Rates closer than this are one rate: 29.97 is 30. */
    private static final double RATE_TOLERANCE = 0.002;

    private final String camera;
    private final MediaSource video;
    private final VideoIndex index;
    private final double tableFps;
    private final double period;
    private final Map<Long, Integer> startByEpisode = new HashMap<>();
    private final NavigableMap<Integer, Integer> episodesByStart = new TreeMap<>();
    private final Set<Long> misplaced = new HashSet<>();

    /**
     * An episode's frames.
     *
     * @param room how many there are up to the next episode or the end, which is at least {@code frames}
     * @param shared whether another episode starts at the same frame
     */
    record Segment(int start, int frames, int room, boolean shared) {}

    Timeline(String camera, MediaSource video, VideoIndex index, Recording recording, List<Episode> episodes) {
        this.camera = camera;
        this.video = video;
        this.index = index;
        this.tableFps = recording.info().fps();
        double duration = index.seconds(index.frameCount() - 1);
        this.period = duration > 0 ? duration / (index.frameCount() - 1) : 1 / tableFps;
        boolean lengthsAddUp = episodes.stream().allMatch(episode -> episode.length() != null)
                && episodes.stream().mapToLong(Timeline::length).sum() == index.frameCount();
        // Where part of the list is lost, an episode that seems alone in its file may not be.
        boolean isAlone = episodes.size() == 1
                && (recording.listIsWhole() || !recording.info().sharesFiles());
        long framesBefore = 0;
        for (Episode episode : episodes) {
            Double from = episode.clip(camera).from();
            if (from != null && from >= -period / 2 && from <= duration + period / 2) {
                startByEpisode.put(episode.number(), index.nearestFrame(from));
            } else if (from == null && (lengthsAddUp || isAlone)) {
                startByEpisode.put(episode.number(), (int) framesBefore);
            }
            framesBefore += length(episode);
        }
        List<Episode> withFrames = episodes.stream()
                .filter(episode -> !Objects.equals(episode.length(), 0L))
                .toList();
        if (lengthsAddUp && !startsFillTheVideo(withFrames)) {
            placeByLengths(withFrames);
        }
        withFrames.stream()
                .map(episode -> startByEpisode.get(episode.number()))
                .filter(Objects::nonNull)
                .forEach(start -> episodesByStart.merge(start, 1, Integer::sum));
    }

    /** Whether each episode starts where another ends, in whatever order. */
    private boolean startsFillTheVideo(List<Episode> episodes) {
        Map<Integer, Long> lengthByStart = new HashMap<>();
        episodes.forEach(
                episode -> lengthByStart.put(startByEpisode.getOrDefault(episode.number(), -1), length(episode)));
        int reached = 0;
        while (lengthByStart.containsKey(reached)) {
            reached += lengthByStart.remove(reached).intValue();
        }
        return reached == index.frameCount();
    }

    /**
     * Places the episodes end to end by their lengths, and notes those whose stated offset differs. Those still limit
     * their neighbours.
     */
    private void placeByLengths(List<Episode> episodes) {
        int start = 0;
        for (Episode episode : episodes) {
            if (!Objects.equals(startByEpisode.put(episode.number(), start), start)) {
                misplaced.add(episode.number());
            }
            start += (int) length(episode);
        }
    }

    Segment segmentOf(Episode episode, int rows) {
        Episode.Clip clip = episode.clip(camera);
        Integer start = startByEpisode.get(episode.number());
        if (start == null || start >= index.frameCount()) {
            throw unplaced(clip);
        }
        if (misplaced.contains(episode.number())) {
            throw Source.invalid(String.format(
                    Locale.ROOT,
                    "Camera '%s' has from_timestamp %s in '%s', which lasts %.3f s, but the lengths of the episodes put it at %.3f s. Correct the episode's metadata.",
                    camera,
                    clip.from(),
                    video.name(),
                    index.frameCount() * period,
                    index.seconds(start)));
        }
        int room = Objects.requireNonNullElse(episodesByStart.higherKey(start), index.frameCount()) - start;
        int frames = room;
        if (clip.from() != null && clip.to() != null && clip.to() > clip.from()) {
            frames = Math.max(1, Math.min(room, framesBefore(clip.to()) - start));
        }
        // Some writers give the last frame's time as to_timestamp, not the time after it.
        if (frames == rows - 1 && room >= rows) {
            frames = rows;
        }
        return new Segment(start, frames, room, episodesByStart.getOrDefault(start, 0) > 1);
    }

    public String camera() {
        return camera;
    }

    public MediaSource video() {
        return video;
    }

    public VideoIndex index() {
        return index;
    }

    /** The mean time from one frame to the next, in seconds. */
    double period() {
        return period;
    }

    /** The stream's own rate, to two decimals. */
    double fps() {
        return Math.rint(100 / period) / 100;
    }

    double tableFps() {
        return tableFps;
    }

    boolean hasTableRate() {
        return Math.abs(period * tableFps - 1) <= RATE_TOLERANCE;
    }

    private int framesBefore(double seconds) {
        boolean pastTheEnd = seconds > index.seconds(index.frameCount() - 1) + period / 2;
        return pastTheEnd ? index.frameCount() : index.nearestFrame(seconds);
    }

    private static long length(Episode episode) {
        return Objects.requireNonNullElse(episode.length(), 0L);
    }

    private WindrowException unplaced(Episode.Clip clip) {
        String problem = clip.from() == null
                ? "has no from_timestamp, and the lengths of the episodes in '%s' do not add up to its %d frames"
                        .formatted(video.name(), index.frameCount())
                : String.format(
                        Locale.ROOT,
                        "has from_timestamp %s, outside '%s', which lasts %.3f s",
                        clip.from(),
                        video.name(),
                        index.frameCount() * period);
        return Source.invalid("Camera '%s' %s. Correct the episode's metadata.".formatted(camera, problem));
    }
}
