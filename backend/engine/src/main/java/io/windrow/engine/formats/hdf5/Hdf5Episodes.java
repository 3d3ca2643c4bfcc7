package io.windrow.engine.formats.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.filter.FilterManager;
import io.windrow.engine.formats.episodes.Damage;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The episodes of one HDF5 file. */
final class Hdf5Episodes implements EpisodeCursor {
    /** Hard links can make a group contain itself. */
    private static final int MOST_NODES = 10_000;

    private static final int DEEPEST = 32;

    private static final Pattern NUMBERED = Pattern.compile("(demo|traj|trajectory|episode|ep)?[_-]?\\d+");

    private final String name;
    private final HdfFile file;
    private final List<Group> groups;
    private final Map<String, String> beside = new TreeMap<>();
    private int done;

    static {
        FilterManager.addFilter(new Fletcher32());
    }

    static Hdf5Episodes open(SourceFile source, Path local) throws IOException {
        SeekableByteChannel channel = Files.newByteChannel(local);
        try {
            // Given a path, jHDF would map each chunk into memory, and a process may have only so many mappings.
            HdfFile file = new HdfFile(channel, local.toUri());
            long expected = file.getHdfBackingStorage().getSuperblock().getEndOfFileAddress();
            if (expected > channel.size()) {
                throw new Damage("it is cut off after %d of its %d bytes".formatted(channel.size(), expected));
            }
            return new Hdf5Episodes(source.path(), file);
        } catch (RuntimeException e) {
            channel.close();
            throw e instanceof Damage ? e : Damage.of("it is not an HDF5 file, or it is damaged", e);
        }
    }

    private Hdf5Episodes(String name, HdfFile file) {
        this.name = name;
        this.file = file;
        Group parent = file.getChildren().get("data") instanceof Group data ? data : file;
        Map<Boolean, List<Node>> children = parent.getChildren().values().stream()
                .collect(Collectors.partitioningBy(node -> node instanceof Group));
        List<Node> all = Objects.requireNonNull(children.get(true));
        List<Node> numbered = all.stream()
                .filter(node -> NUMBERED.matcher(node.getName()).matches())
                .toList();
        // Below "data", groups of any name are episodes if they all have actions. Otherwise "data" is a group of one
        // episode.
        boolean haveActions = !file.equals(parent)
                && all.stream()
                        .allMatch(node ->
                                Stream.of("action", "actions").anyMatch(((Group) node).getChildren()::containsKey));
        List<Node> episodes = haveActions ? all : numbered;
        this.groups = episodes.isEmpty()
                ? List.of(file)
                : episodes.stream()
                        .map(Group.class::cast)
                        .sorted(Comparator.comparing(Node::getName, NaturalOrder::compare))
                        .toList();
        if (!episodes.isEmpty()) {
            Set<Node> used = new HashSet<>(episodes);
            used.add(parent);
            for (Group above : List.of(file, parent)) {
                above.getAttributes()
                        .keySet()
                        .forEach(key -> beside.put(key, "it describes the file, and not an episode"));
                above.getChildren().values().stream()
                        .filter(node -> !used.contains(node))
                        .forEach(node -> beside.put(node.getName(), "it is not part of an episode"));
            }
        }
    }

    @Override
    public @Nullable Episode next() {
        if (done == groups.size()) {
            return null;
        }
        Group group = groups.get(done++);
        String place = "'" + name + "'" + (group instanceof HdfFile ? "" : ", " + group.getName());
        try {
            List<StepArray> arrays = new ArrayList<>();
            Map<String, String> leftOut = new TreeMap<>();
            collect(group, "", 0, arrays, leftOut);
            // A name that the episode has too must not look as if it were left out.
            beside.forEach((key, why) -> leftOut.put("/" + key, why));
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
