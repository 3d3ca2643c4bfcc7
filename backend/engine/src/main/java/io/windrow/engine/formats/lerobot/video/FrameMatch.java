package io.windrow.engine.formats.lerobot.video;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.function.IntUnaryOperator;

/** Chooses the frame that each row of an episode takes from one camera. */
public final class FrameMatch {
    private static final int MOST_FRAMES_SHORT = 2;

    /** How far a drifting clock may run past a video that has about one frame for each row. */
    private static final double LONGEST_DRIFT_SECONDS = 1;

    private final Timeline timeline;
    private final Timeline.Segment segment;
    private final long episode;
    private final int rows;
    private final boolean needsMark;
    private final IntUnaryOperator frameOfRow;
    private long framesShort;

    /** Fails if the video cannot serve the episode. */
    public FrameMatch(CameraVideos camera, Episode episode, double[] timestamps) throws IOException {
        this.timeline = camera.timelineOf(episode);
        this.needsMark = camera.needsMark();
        this.episode = episode.number();
        this.rows = timestamps.length;
        this.segment = timeline.segmentOf(episode, rows);
        int start = segment.start();
        this.frameOfRow = segment.frames() == rows ? row -> start + row : byTime(timestamps);
    }

    public Timeline timeline() {
        return timeline;
    }

    public Footage footage() {
        return new Footage(timeline.video().name(), timeline.index().codec(), timeline.fps(), frameOfRow, needsMark);
    }

    public void warn(Findings findings) {
        String camera = "Camera '%s'".formatted(timeline.camera());
        String rule =
                segment.frames() == rows ? "Row k takes frame k." : "Each row takes the frame nearest its timestamp.";
        if (!timeline.hasTableRate()) {
            String rates = "%s fps against %s, and %s."
                    .formatted(timeline.fps(), timeline.tableFps(), counts(segment.frames()));
            findings.warn("VIDEO_RATE_DIFFERS", camera + " has another rate than the table. " + rule, episode, rates);
        }
        if (timeline.hasTableRate() ? segment.frames() < rows : segment.frames() != rows && framesShort > 1) {
            String summary = camera + " ends early. " + rule + " The last frame is repeated.";
            findings.warn("VIDEO_SHORTER", summary, episode, counts(segment.frames()) + ".");
        } else if (segment.room() > rows && timeline.hasTableRate()) {
            findings.warn(
                    "VIDEO_LONGER", camera + " has frames to spare. " + rule, episode, counts(segment.room()) + ".");
        }
        if (timeline.index().ignoresRotation()) {
            findings.warn(
                    "VIDEO_NOT_TURNED",
                    camera
                            + " is flagged to be turned, but stays as it is coded, like the table's earlier episodes. Import into a new table to have it upright.",
                    episode,
                    "'%s'.".formatted(timeline.video().name()));
        }
        if (segment.shared()) {
            String detail = "frame %d of '%s'."
                    .formatted(segment.start(), timeline.video().name());
            findings.warn("VIDEO_SHARED", camera + " starts several episodes at the same frame.", episode, detail);
        }
    }

    private IntUnaryOperator byTime(double[] timestamps) {
        VideoIndex index = timeline.index();
        int last = segment.start() + segment.frames() - 1;
        double origin = index.seconds(segment.start());
        int[] frames = new int[rows];
        double overshoot = 0;
        for (int row = 0; row < rows; row++) {
            if (!Double.isFinite(timestamps[row]) || timestamps[row] < -LONGEST_DRIFT_SECONDS) {
                throw refusal("and the timestamp of row %d, %s, finds no frame".formatted(row, timestamps[row]));
            }
            double seconds = origin + timestamps[row];
            frames[row] = Math.max(segment.start(), Math.min(last, index.nearestFrame(seconds)));
            overshoot = Math.max(overshoot, seconds - index.seconds(last));
        }
        framesShort = Math.round(overshoot / timeline.period());
        boolean onlyTheClockIsLate = timeline.hasTableRate()
                && rows - segment.frames() <= MOST_FRAMES_SHORT
                && overshoot <= LONGEST_DRIFT_SECONDS;
        if (framesShort > MOST_FRAMES_SHORT && !onlyTheClockIsLate) {
            throw refusal("and ends %d frames before the last timestamp".formatted(framesShort));
        }
        return row -> frames[row];
    }

    private WindrowException refusal(String problem) {
        return Source.invalid("Camera '%s' has %s in '%s', %s. Restore the video, or correct the rows."
                .formatted(
                        timeline.camera(),
                        counts(segment.frames()),
                        timeline.video().name(),
                        problem));
    }

    private String counts(int frames) {
        return "%s for %s".formatted(Wording.count(frames, "frame"), Wording.count(rows, "row"));
    }
}
