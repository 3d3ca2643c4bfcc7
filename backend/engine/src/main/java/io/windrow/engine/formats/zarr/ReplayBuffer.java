package io.windrow.engine.formats.zarr;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.episodes.Episode;
import io.windrow.engine.formats.episodes.EpisodeCursor;
import io.windrow.engine.formats.episodes.StepArray;
import io.windrow.engine.formats.source.NaturalOrder;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The episodes of one replay buffer. */
final class ReplayBuffer implements EpisodeCursor {
    private static final String ENDS = "meta/episode_ends";
    private static final Pattern ENDS_METADATA = Pattern.compile("(|.*/)" + ENDS + "/(\\.zarray|zarr\\.json)");
    private static final Pattern METADATA = Pattern.compile("((?:data|meta)/.+)/(\\.zarray|zarr\\.json)");

    private final Store store;
    private final String place;
    private final StepArray ends;
    private final List<StepArray> data = new ArrayList<>();
    private final List<StepArray> facts = new ArrayList<>();
    private final Map<String, String> leftOut = new TreeMap<>();
    private long done;

    /** The prefix of the buffer whose ends this file describes. Null for any other file. */
    static @Nullable String rootOf(String path) {
        Matcher ends = ENDS_METADATA.matcher(path);
        return ends.matches() ? ends.group(1) : null;
    }

    ReplayBuffer(Store store, SourceFile file, Notes notes) throws IOException {
        this.store = store;
        boolean isZip = file.extension().equals("zip");
        List<String> roots = (isZip ? store.sizes().keySet().stream() : Stream.of(file.path()))
                .map(ReplayBuffer::rootOf)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (roots.size() != 1) {
            throw new Damage("it has %d arrays named %s, where a zip of one replay buffer has one"
                    .formatted(roots.size(), ENDS));
        }
        String root = roots.get(0);
        this.place = isZip ? "'" + file.path() + "', " : root.isEmpty() ? "" : "'" + root + "', ";
        Map<String, StepArray> arrays = arraysBelow(root, notes);
        StepArray found = arrays.remove(ENDS);
        if (found == null || !found.shape().isEmpty() || found.element().isFloating()) {
            throw new Damage("%s is not a list of whole numbers that can be read".formatted(ENDS));
        }
        this.ends = found;
        long steps = end(ends.length() - 1);
        Set<Long> lengths = arrays.entrySet().stream()
                .filter(each -> each.getKey().startsWith("data/"))
                .map(each -> each.getValue().length())
                .collect(Collectors.toSet());
        // A recorder adds an episode's steps before its end, so one that was killed leaves all arrays longer.
        boolean hasUnfinished = lengths.size() == 1 && Collections.min(lengths) > steps;
        if (hasUnfinished) {
            notes.warn(
                    "EPISODES_NOT_LISTED",
                    "In %sthe last %d steps belong to no episode, and are left out."
                            .formatted(place.isEmpty() ? "the buffer, " : place, Collections.min(lengths) - steps));
        }
        arrays.forEach((path, array) -> {
            boolean isFact = path.startsWith("meta/");
            long wanted = isFact ? ends.length() : steps;
            if (array.length() == wanted || (hasUnfinished && !isFact)) {
                (isFact ? facts : data).add(array);
            } else {
                leftOut.put(
                        array.name(),
                        "its length is %d, and there are %d %s"
                                .formatted(array.length(), wanted, isFact ? "episodes" : "steps"));
            }
        });
    }

    private Map<String, StepArray> arraysBelow(String root, Notes notes) throws IOException {
        Map<String, StepArray> arrays = new TreeMap<>(NaturalOrder::compare);
        for (String path :
                store.sizes().subMap(root, root + Character.MAX_VALUE).keySet()) {
            Matcher metadata = METADATA.matcher(path.substring(root.length()));
            if (metadata.matches()) {
                String name = metadata.group(1).replaceFirst("^data/", "").replace('/', '.');
                try {
                    ZarrArray.open(store, path, name, notes, leftOut::put)
                            .ifPresent(array -> arrays.put(metadata.group(1), array));
                } catch (Damage e) {
                    throw e.in("'" + path + "'");
                }
            }
        }
        return arrays;
    }

    @Override
    public @Nullable Episode next() throws IOException {
        if (done == ends.length()) {
            return null;
        }
        long number = done++;
        String where = place + "episode " + number;
        try {
            long start = end(number - 1);
            long end = end(number);
            if (start < 0 || end < start || end > end(ends.length() - 1)) {
                throw new Damage("%s gives it the steps from %d until %d, but its numbers must rise"
                        .formatted(ENDS, start, end));
            }
            List<StepArray> arrays = new ArrayList<>();
            data.forEach(all -> arrays.add(new StepArray(
                    all.name(),
                    all.element(),
                    all.shape(),
                    end - start,
                    step -> all.reader().read(start + step))));
            facts.forEach(all -> arrays.add(new StepArray(
                    all.name(),
                    all.element(),
                    all.shape(),
                    StepArray.EVERY_STEP,
                    step -> all.reader().read(number))));
            return new Episode(where, end - start, arrays, leftOut);
        } catch (Damage e) {
            throw e.in(where);
        }
    }

    private long end(long episode) throws IOException {
        return episode < 0 ? 0 : ends.element().whole(ends.reader().read(episode));
    }

    @Override
    public void report(Progress progress) {
        progress.report(done, ends.length(), "episodes");
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
