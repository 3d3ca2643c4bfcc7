package io.windrow.engine.formats.lerobot.video;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.VideoIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens and indexes one camera's videos as the survey reaches them. */
public final class CameraVideos {
    private final Recording recording;
    private final String camera;
    private final VideoSupply videos;
    private final FrameReader media;
    private final boolean turnsUpright;
    private final Map<String, List<Episode>> episodesByPath = new HashMap<>();
    private String currentPath = "";
    private boolean needsMark;
    private @Nullable Timeline timeline;
    private @Nullable WindrowException failure;

    public CameraVideos(
            Recording recording, String camera, VideoSupply videos, FrameReader media, boolean turnsUpright) {
        this.videos = videos;
        this.turnsUpright = turnsUpright;
        this.recording = recording;
        this.camera = camera;
        this.media = media;
        for (Episode episode : recording.listed()) {
            String path = episode.clip(camera).path();
            if (path != null) {
                episodesByPath
                        .computeIfAbsent(path, unused -> new ArrayList<>())
                        .add(episode);
            }
        }
    }

    /** Episodes come in order, so only the latest video is kept. */
    Timeline timelineOf(Episode episode) throws IOException {
        String path = Objects.requireNonNull(episode.clip(camera).path());
        if (!path.equals(currentPath)) {
            currentPath = path;
            failure = null;
            try {
                MediaSource video = MediaSource.named(path, videos.open(path));
                List<Episode> sharing = Objects.requireNonNull(episodesByPath.get(path));
                VideoIndex index = media.examine(video);
                needsMark = turnsUpright && index.ignoresRotation();
                timeline = new Timeline(camera, video, needsMark ? index.upright() : index, recording, sharing);
            } catch (WindrowException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return Objects.requireNonNull(timeline);
    }

    /** Whether the latest video must be stored with an {@code UprightMark}. */
    boolean needsMark() {
        return needsMark;
    }
}
