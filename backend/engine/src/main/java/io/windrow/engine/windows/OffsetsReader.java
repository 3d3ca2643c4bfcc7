package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the three ways to say which rows around the anchor a column takes. */
final class OffsetsReader {
    private static final List<String> FORMS = List.of("frame_offsets", "delta_timestamps", "window_size");
    private static final double DEFAULT_TOLERANCE_SECONDS = 1e-4;
    private static final String LIMIT = "windrow.limits.offsets";

    private final WindowsSpec spec;
    private final SpecNode at;
    private final ServedColumns served;
    private final int maxOffsets;

    record Offsets(
            Map<String, List<Integer>> byColumn, @Nullable Integer windowSize, Set<String> anchorColumns) {
        List<Integer> of(String column) {
            return byColumn.getOrDefault(column, CheckedSpec.ANCHOR_ONLY);
        }
    }

    OffsetsReader(WindowsSpec spec, SpecNode at, ServedColumns served, int maxOffsets) {
        this.at = at;
        this.spec = spec;
        this.served = served;
        this.maxOffsets = maxOffsets;
    }

    Offsets read() {
        List<String> given =
                FORMS.stream().filter(form -> at.field(form).isPresent()).toList();
        if (given.size() > 1) {
            at.field(given.get(1))
                    .reject("is given beside %s. Keep one of %s.".formatted(given.get(0), String.join(", ", FORMS)));
        }
        requireBeside("fps", "delta_timestamps");
        requireBeside("tolerance_s", "delta_timestamps");
        requireBeside("anchor_columns", "window_size");
        if (spec.windowSize() != null) {
            return bySize(spec.windowSize().longValue());
        }
        return new Offsets(
                spec.deltaTimestamps() != null
                        ? bySeconds()
                        : lists(spec.frameOffsets(), at.field("frame_offsets"), (offset, item) -> offset),
                null,
                Set.of());
    }

    private void requireBeside(String field, String form) {
        if (at.field(field).isPresent() && !at.field(form).isPresent()) {
            at.field(field).reject("goes only with %s. Remove it, or add %s.".formatted(form, form));
        }
    }

    private Offsets bySize(long size) {
        at.field("window_size").limit(size, maxOffsets, "offsets", LIMIT);
        Set<String> anchors = new HashSet<>();
        at.field("anchor_columns").forEach(spec.anchorColumns(), (name, item) -> {
            if (served.includes(name, item)) {
                anchors.add(name);
            }
        });
        List<Integer> horizon = CheckedSpec.horizon((int) size);
        Map<String, List<Integer>> offsets = served.names().stream()
                .filter(name -> !anchors.contains(name))
                .collect(Collectors.toMap(name -> name, name -> horizon));
        return new Offsets(offsets, (int) size, anchors);
    }

    private Map<String, List<Integer>> bySeconds() {
        double fps = Objects.requireNonNullElse(spec.fps(), 0.0);
        if (fps <= 0) {
            at.field("fps").expected("a number above 0");
        }
        double tolerance = Objects.requireNonNullElse(spec.toleranceS(), DEFAULT_TOLERANCE_SECONDS);
        if (tolerance < 0) {
            at.field("tolerance_s").expected("a number of 0 or more");
        }
        return lists(spec.deltaTimestamps(), at.field("delta_timestamps"), (seconds, item) -> {
            if (fps <= 0 || tolerance < 0) {
                return 0;
            }
            double frames = Math.rint(seconds * fps);
            if (Math.abs(frames) > Integer.MAX_VALUE) {
                item.expected("a time within %d frames of the anchor".formatted(Integer.MAX_VALUE));
            } else if (Math.abs(frames / fps - seconds) > tolerance) {
                item.reject(
                        "is %s s, which is no whole number of frames at fps %s. Use %s, or raise tolerance_s from %s."
                                .formatted(seconds, fps, frames / fps, tolerance));
            }
            return (int) frames;
        });
    }

    private <T> Map<String, List<Integer>> lists(
            @Nullable Map<String, List<T>> byColumn, SpecNode map, BiFunction<T, SpecNode, Integer> offsetOf) {
        Map<String, List<Integer>> offsets = new HashMap<>();
        served.settings(byColumn, map).forEach((name, written) -> {
            SpecNode list = map.field(name);
            if (written.isEmpty()) {
                list.expected("a list of at least one offset");
            }
            list.limit(written.size(), maxOffsets, "offsets", LIMIT);
            offsets.put(
                    name,
                    IntStream.range(0, written.size())
                            .mapToObj(i -> offsetOf.apply(written.get(i), list.item(i)))
                            .toList());
        });
        return offsets;
    }
}
