package io.windrow.engine.formats.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.filter.FilterManager;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.episodes.Episode;
import io.windrow.engine.formats.episodes.EpisodeCursor;
import io.windrow.engine.formats.episodes.StepArray;
import io.windrow.engine.formats.source.NaturalOrder;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The episodes of one HDF5 file. */
final class Hdf5Episodes implements EpisodeCursor {
    /** Hard links can make a group contain itself. */
    private static final int MOST_NODES = 10_000;

    private static final int DEEPEST = 32;

    private static final Pattern NUMBERED = Pattern.compile("(demo|traj|trajectory|episode|ep)?[_-]?\\d+");

    /** jHDF keeps the place of every chunk that it has read, so the file is opened anew now and then. */
    private static final int EPISODES_PER_OPENING = 64;

    private final String name;
    private final Path local;
    private final List<String> groups;
    private final Map<String, String> beside = new TreeMap<>();
    private HdfFile file;
    private int done;

    static {
        FilterManager.addFilter(new Fletcher32());
    }

    Hdf5Episodes(SourceFile source, Path local) throws IOException {
        this.name = source.path();
        this.local = local;
        this.file = open(local);
        try {
            this.groups = findEpisodes(file, beside);
        } catch (RuntimeException e) {
            file.close();
            throw Damage.of("its structure is damaged", e);
        }
    }

    private static HdfFile open(Path local) throws IOException {
        SeekableByteChannel channel = Files.newByteChannel(local);
        try {
            // Given a path, jHDF would map each chunk into memory, and a process may have only so many mappings.
            HdfFile file = new HdfFile(channel, local.toUri());
            long expected = file.getHdfBackingStorage().getSuperblock().getEndOfFileAddress();
            if (expected > channel.size()) {
                throw new Damage("it is cut off after %d of its %d bytes".formatted(channel.size(), expected));
            }
            return file;
        } catch (RuntimeException e) {
            channel.close();
            throw e instanceof Damage ? e : Damage.of("it is not an HDF5 file, or it is damaged", e);
        }
    }

    /** The names of the episodes' groups, or one empty name if the file is an episode. Notes what else the file has. */
    private static List<String> findEpisodes(HdfFile file, Map<String, String> beside) {
        Group parent = parentOfEpisodes(file);
        List<Group> all = parent.getChildren().values().stream()
                .filter(Group.class::isInstance)
                .map(Group.class::cast)
                .sorted(Comparator.comparing(Node::getName, NaturalOrder::compare))
                .toList();
        // Below "data", groups of any name are episodes if they have actions. Elsewhere they must be numbered.
        boolean mayHaveAnyName = !file.equals(parent) && !all.isEmpty() && hasActions(all.get(0));
        List<Group> episodes = all.stream()
                .filter(group ->
                        mayHaveAnyName || NUMBERED.matcher(group.getName()).matches())
                .toList();
        if (episodes.isEmpty() || hasActions(file) || hasActions(parent)) {
            return List.of("");
        }
        Set<Node> used = new HashSet<>(episodes);
        used.add(parent);
        for (Group above : List.of(file, parent)) {
            // The slash tells these from an episode's array of the same name.
            above.getAttributes()
                    .keySet()
                    .forEach(key -> beside.put("/" + key, "it describes the file, and not an episode"));
            above.getChildren().values().stream()
                    .filter(node -> !used.contains(node))
                    .forEach(node -> beside.put("/" + node.getName(), "it is not part of an episode"));
        }
        return episodes.stream().map(Node::getName).toList();
    }

    private static Group parentOfEpisodes(HdfFile file) {
        return file.getChildren().get("data") instanceof Group data ? data : file;
    }

    private static boolean hasActions(Group group) {
        return Stream.of("action", "actions").anyMatch(group.getChildren()::containsKey);
    }

    @Override
    public @Nullable Episode next() throws IOException {
        if (done == groups.size()) {
            return null;
        }
        String group = groups.get(done++);
        String place = "'" + name + "'" + (group.isEmpty() ? "" : ", " + group);
        try {
            if (done % EPISODES_PER_OPENING == 0) {
                file.close();
                file = open(local);
            }
            List<StepArray> arrays = new ArrayList<>();
            Map<String, String> leftOut = new TreeMap<>(beside);
            collect(
                    group.isEmpty()
                            ? file
                            : (Group) Objects.requireNonNull(
                                    parentOfEpisodes(file).getChildren().get(group)),
                    "",
                    0,
                    arrays,
                    leftOut);
            return new Episode(place, lengthOf(arrays), arrays, leftOut);
        } catch (RuntimeException e) {
            throw (e instanceof Damage known ? known : Damage.of("its structure is damaged", e)).in(place);
        }
    }

    private void collect(Group group, String prefix, int depth, List<StepArray> arrays, Map<String, String> leftOut) {
        if (depth > DEEPEST || arrays.size() + leftOut.size() > MOST_NODES) {
            throw new Damage("it has more than %d arrays or %d levels of groups".formatted(MOST_NODES, DEEPEST));
        }
        Hdf5Arrays reader = new Hdf5Arrays(file, arrays::add, leftOut::put);
        for (Node node : group.getChildren().values()) {
            String path = prefix + node.getName();
            if (node instanceof Group inner) {
                collect(inner, path + ".", depth + 1, arrays, leftOut);
            } else if (node instanceof DatasetBase dataset) {
                reader.add(path, dataset);
            } else {
                leftOut.put(path, "it is a link or a type, and not an array");
            }
        }
        group.getAttributes().forEach((key, attribute) -> reader.add(prefix + key, attribute));
    }

    /** The number of actions, or else the length that most arrays have. Observations often have one step more. */
    private static long lengthOf(List<StepArray> arrays) {
        Map<Long, Integer> votes = new TreeMap<>();
        for (StepArray array : arrays) {
            if (array.name().matches("actions?") && array.length() != StepArray.EVERY_STEP) {
                return array.length();
            }
            votes.merge(array.length(), 1, Integer::sum);
        }
        votes.remove(StepArray.EVERY_STEP);
        return votes.entrySet().stream()
                .max(Map.Entry.<Long, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0L);
    }

    @Override
    public void report(Progress progress) {
        progress.report(done, groups.size(), "episodes");
    }

    @Override
    public void close() {
        file.close();
    }
}
