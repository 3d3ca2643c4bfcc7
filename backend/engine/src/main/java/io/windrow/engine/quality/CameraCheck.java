package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds frames of one camera that are undecodable, frozen, too dark, too bright or blurred. */
final class CameraCheck implements Check {
    /** Exposure and blur count when they last this many frames, so a passing hand or a quick turn does not. */
    private static final int SUSTAINED = 10;

    private final String camera;
    private final List<Finding> undecodable = new ArrayList<>();
    private final List<Observed> observed = new ArrayList<>();

    private record Level(Rows rows, double value) {}

    private record Observed(
            Group group,
            Stillness stillness,
            double brightness,
            Level darkest,
            Level brightest,
            double sharpness,
            Level softest) {}

    CameraCheck(String camera) {
        this.camera = camera;
    }

    @Override
    public void observe(Episode episode, QualityReport.GroupMeasures measures) {
        List<@Nullable FrameMeasures> frames =
                Objects.requireNonNull(episode.cameras().get(camera));

        reportFaults(episode.group(), frames);
        double[] brightness = frames.stream()
                .mapToDouble(frame -> frame == null ? Double.NaN : frame.brightness())
                .toArray();
        double[] sharpness = frames.stream()
                .mapToDouble(frame -> frame == null ? Double.NaN : frame.sharpness())
                .toArray();
        List<Signal> sensors = episode.sensors();
        IntPredicate moves = row -> sensors.isEmpty() || sensors.stream().anyMatch(signal -> signal.moves(row));
        Observed seen = new Observed(
                episode.group(),
                Stillness.of(frames, moves),
                Check.median(Arrays.stream(brightness)),
                lowest(brightness),
                lowest(Arrays.stream(brightness).map(level -> 1 - level).toArray()),
                Check.median(Arrays.stream(sharpness)),
                lowest(sharpness));
        observed.add(seen);
        measures.put("brightness:" + camera, seen.brightness());
        measures.put("sharpness:" + camera, seen.sharpness());
        measures.put("picture_change:" + camera, seen.stillness().change());
    }

    private void reportFaults(Group group, List<@Nullable FrameMeasures> frames) {
        Rows rows = null;
        String first = null;
        for (int row = 0; row < frames.size(); row++) {
            FrameMeasures frame = frames.get(row);
            if (frame != null && frame.fault() != null) {
                rows = rows == null ? new Rows(row, row) : rows.with(row);
                first = Objects.requireNonNullElse(first, frame.fault());
            }
        }
        if (rows != null && first != null) {
            undecodable.add(Finding.at(group, "undecodable", camera, rows, first));
        }
    }

    /** The run of {@link #SUSTAINED} rows whose highest value is the lowest. */
    private static Level lowest(double[] values) {
        int span = Math.min(SUSTAINED, values.length);
        Level lowest = new Level(new Rows(0, 0), Double.POSITIVE_INFINITY);
        for (int first = 0; first + span <= values.length; first++) {
            double highest = Arrays.stream(values, first, first + span).max().orElse(Double.NaN);
            lowest = highest < lowest.value() ? new Level(new Rows(first, first + span - 1L), highest) : lowest;
        }
        return lowest;
    }

    @Override
    public Stream<Finding> judge(Thresholds thresholds) {
        Function<Stillness, Optional<Stall>> unusualStall =
                Stillness.judge(observed.stream().map(Observed::stillness).toList(), thresholds);
        double brightness = Check.median(observed.stream().mapToDouble(Observed::brightness));
        double sharpness = Check.median(observed.stream().mapToDouble(Observed::sharpness));
        double exposure = thresholds.get(Thresholds::exposure);
        List<Finding> findings = new ArrayList<>(undecodable);
        for (Observed each : observed) {

            // A picture that is nearly black or white has little detail and little change, whatever the camera does.
            if (each.darkest().value() < exposure * brightness) {
                findings.add(level(
                        each,
                        "bad_exposure",
                        each.darkest().rows(),
                        "Brightness falls",
                        each.darkest().value(),
                        brightness));
            } else if (each.brightest().value() < exposure * (1 - brightness)) {
                findings.add(level(
                        each,
                        "bad_exposure",
                        each.brightest().rows(),
                        "Brightness rises",
                        1 - each.brightest().value(),
                        brightness));
            } else {
                if (each.softest().value() < thresholds.get(Thresholds::sharpness) * sharpness) {
                    findings.add(level(
                            each,
                            "blurry",
                            each.softest().rows(),
                            "Sharpness falls",
                            each.softest().value(),
                            sharpness));
                }
                unusualStall.apply(each.stillness()).ifPresent(longest -> {
                    String detail = "The picture stands still through %d rows in which the robot moves."
                            .formatted(longest.movingRows());
                    findings.add(Finding.at(each.group(), "frozen_video", camera, longest.rows(), detail));
                });
            }
        }
        return findings.stream();
    }

    private Finding level(Observed seen, String check, Rows rows, String what, double value, double usual) {
        return Finding.at(
                seen.group(),
                check,
                camera,
                rows,
                "%s to %s; the usual is %s.".formatted(what, Finding.number(value), Finding.number(usual)));
    }
}
