package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the three ways to say which rows around the anchor a column takes. */
final class OffsetsReader {
    private static final List<String> FORMS = List.of("frame_offsets", "delta_timestamps", "window_size");
    private static final double DEFAULT_TOLERANCE_SECONDS = 1e-4;
    private static final String LIMIT = "windrow.limits.offsets";

    private final SpecNode spec;
    private final ServedColumns served;
    private final int maxOffsets;

    record Offsets(
            Map<String, List<Integer>> byColumn, @Nullable Integer windowSize, Set<String> anchorColumns) {
        List<Integer> of(String column) {
            return byColumn.getOrDefault(column, WindowsSpec.ANCHOR_ONLY);
        }
    }

    OffsetsReader(SpecNode spec, ServedColumns served, int maxOffsets) {
        this.spec = spec;
        this.served = served;
        this.maxOffsets = maxOffsets;
    }

    Offsets read() {
        List<String> given =
                FORMS.stream().filter(form -> spec.field(form).isPresent()).toList();
        if (given.size() > 1) {
            spec.field(given.get(1))
                    .reject("is given beside %s. Keep one of %s.".formatted(given.get(0), String.join(", ", FORMS)));
        }
        requireBeside("fps", "delta_timestamps");
        requireBeside("tolerance_s", "delta_timestamps");
        requireBeside("anchor_columns", "window_size");
        if (given.contains("window_size")) {
            return bySize();
        }
        return new Offsets(given.contains("delta_timestamps") ? bySeconds() : byFrames(), null, Set.of());
    }

    private void requireBeside(String field, String form) {
        if (spec.field(field).isPresent() && !spec.field(form).isPresent()) {
            spec.field(field).reject("goes only with %s. Remove it, or add %s.".formatted(form, form));
        }
    }

    private Offsets bySize() {
        SpecNode field = spec.field("window_size");
        long size = Objects.requireNonNullElse(field.integer(1, Long.MAX_VALUE), 1L);
        field.limit(size, maxOffsets, "offsets", LIMIT);
        Set<String> anchors = new HashSet<>();
        for (SpecNode item : spec.field("anchor_columns").items()) {
            String name = item.text();
            if (name != null && served.includes(name, item)) {
                anchors.add(name);
            }
        }
        List<Integer> horizon = WindowsSpec.horizon((int) size);
        Map<String, List<Integer>> offsets = served.names().stream()
                .filter(name -> !anchors.contains(name))
                .collect(Collectors.toMap(name -> name, name -> horizon));
        return new Offsets(offsets, (int) size, anchors);
    }

    private Map<String, List<Integer>> byFrames() {
        return lists(spec.field("frame_offsets"), item -> item.integer(-Integer.MAX_VALUE, Integer.MAX_VALUE));
    }

    private Map<String, List<Integer>> bySeconds() {
        Double fps = spec.field("fps").number();
        if (fps != null && fps <= 0) {
            spec.field("fps").expected("a number above 0");
        }
        SpecNode toleranceField = spec.field("tolerance_s");
        double tolerance = Objects.requireNonNullElse(
                toleranceField.isPresent() ? toleranceField.number() : null, DEFAULT_TOLERANCE_SECONDS);
        if (tolerance < 0) {
            toleranceField.expected("a number of 0 or more");
        }
        return lists(spec.field("delta_timestamps"), item -> {
            Double seconds = item.number();
            if (seconds == null || fps == null || fps <= 0 || tolerance < 0) {
                return null;
            }
            double frames = Math.rint(seconds * fps);
            if (Math.abs(frames) > Integer.MAX_VALUE) {
                item.expected("a time within %d frames of the anchor".formatted(Integer.MAX_VALUE));
            } else if (Math.abs(frames / fps - seconds) > tolerance) {
                item.reject(
                        "is %s s, which is no whole number of frames at fps %s. Use %s, or raise tolerance_s from %s."
                                .formatted(seconds, fps, frames / fps, tolerance));
            }
            return (long) frames;
        });
    }

    private Map<String, List<Integer>> lists(SpecNode map, Function<SpecNode, @Nullable Long> offset) {
        Map<String, List<Integer>> offsets = new HashMap<>();
        served.settings(map).forEach((name, list) -> {
            if (!list.json().isArray() || list.json().isEmpty()) {
                list.expected("a list of at least one offset");
                return;
            }
            list.limit(list.json().size(), maxOffsets, "offsets", LIMIT);
            offsets.put(
                    name,
                    list.items().stream()
                            .map(offset)
                            .filter(Objects::nonNull)
                            .map(Long::intValue)
                            .toList());
        });
        return offsets;
    }
}
