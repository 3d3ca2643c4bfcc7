package io.windrow.engine.transform;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the lists in which a step names dimensions, by position or by name. */
final class Dimensions {
    private Dimensions() {}

    /** The positions, or all of them for null. A fault is noted, and the result is then of no use. */
    static int[] read(@Nullable List<JsonNode> written, SpecNode at, Layout of) {
        if (written == null) {
            return IntStream.range(0, of.width()).toArray();
        }
        Set<Integer> positions = new LinkedHashSet<>();
        at.forEach(written, (dimension, item) -> {
            int position = dimension.isString()
                    ? of.names().indexOf(dimension.asString())
                    : dimension.isInt() ? dimension.intValue() : -1;
            if (position < 0 || position >= of.width()) {
                List<String> names =
                        of.names().stream().filter(Objects::nonNull).toList();
                item.reject("is %s, which is no dimension of '%s' at this step. Use a position from 0 to %d%s."
                        .formatted(
                                Wording.brief(dimension),
                                of.name(),
                                of.width() - 1,
                                names.isEmpty() ? "" : ", or one of " + Wording.names(names)));
            } else if (dimension.isString() && position != of.names().lastIndexOf(dimension.asString())) {
                item.reject("is %s, which names several dimensions of '%s'. Use a position."
                        .formatted(Wording.brief(dimension), of.name()));
            } else if (!positions.add(position)) {
                item.reject("repeats the dimension %d. Name each one once.".formatted(position));
            }
        });
        if (written.isEmpty()) {
            at.expected("at least one dimension");
        }
        return positions.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Notes a fault unless there are so many. */
    static int[] read(@Nullable List<JsonNode> written, SpecNode at, Layout of, int count, String purpose) {
        int[] positions = read(written, at, of);
        if (at.isSound() && positions.length != count) {
            at.reject("gives %d dimensions of '%s', and %s needs %d. List that many."
                    .formatted(positions.length, of.name(), purpose, count));
        }
        return positions;
    }
}
