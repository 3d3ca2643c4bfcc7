package io.windrow.engine.streams.align;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * An {@link AlignSpec} that was checked against its table.
 *
 * @param columns each with its sources, in the spec's order
 */
record Alignment(
        AlignSpec normalForm,
        Map<String, List<Feed>> columns,
        @Nullable Feed episodes) {
    static final String RECORDING = "recording";

    private static final double LOWEST_FPS = 0.001;
    private static final double HIGHEST_FPS = 100_000;
    private static final int MOST_SOURCES = 256;

    /** Throws the spec's faults, since nothing else in it can be checked without its columns. */
    static Alignment check(AlignSpec spec, SpecNode at, TableSnapshot table, CacheFolder cache) {
        Recordings.problemWith(table).ifPresent(problem -> at.reject("cannot be used. " + problem));
        at.requireSound();
        int sources = spec.columns().values().stream().mapToInt(List::size).sum();
        if (spec.columns().isEmpty() || sources > MOST_SOURCES) {
            at.field("columns").reject("has %d sources. Give from 1 to %d.".formatted(sources, MOST_SOURCES));
            at.check();
        }
        FeedChecker checker = new FeedChecker(table, cache);
        Map<String, List<Feed>> columns = new LinkedHashMap<>();
        spec.columns()
                .forEach((name, written) -> columns.put(
                        name, column(name, written, at.field("columns").field(name), checker)));
        Feed episodes = spec.episodes() == null ? null : checker.check(spec.episodes(), at.field("episodes"));
        if (episodes != null && !episodes.isFlag()) {
            at.field("episodes")
                    .reject("gives no boolean from '%s'. Choose a field that is true while an episode lasts."
                            .formatted(episodes.topic()));
        }
        checkTimes(spec, at);
        if (spec.task() != null && !spec.task().equals(Keys.TASK) && columns.containsKey(Keys.TASK)) {
            at.field("task").reject("is given beside a column named task. Keep one of them.");
        }
        at.requireSound();
        return new Alignment(normalForm(spec, columns, episodes), columns, episodes);
    }

    private static List<Feed> column(String name, List<StreamSource> written, SpecNode at, FeedChecker checker) {
        List<Feed> feeds = new ArrayList<>();
        at.forEach(written, (source, item) -> {
            Feed feed = checker.check(source, item);
            if (feed != null && written.size() > 1 && feed.labels().isEmpty()) {
                item.reject(
                        "gives pictures or text from '%s', and only numbers can be joined. Give it a column of its own."
                                .formatted(feed.topic()));
            } else if (feed != null) {
                feeds.add(feed);
            }
        });
        boolean mayBeTask = name.equals(Keys.TASK) && feeds.stream().allMatch(Feed::isText);
        if (written.isEmpty()) {
            at.expected("a source, or a list of at least one");
        } else if (name.isBlank()
                || name.startsWith("_")
                || name.equals(RECORDING)
                || (Keys.ALL.contains(name) && !mayBeTask)) {
            at.reject(
                    "has a name that is blank, starts with '_', or is that of a column which every row has. Rename it.");
        }
        return feeds;
    }

    private static void checkTimes(AlignSpec spec, SpecNode at) {
        if ((spec.fps() == null) == (spec.clock() == null)) {
            at.field("fps")
                    .reject(
                            spec.fps() == null
                                    ? "is missing. Give the rows in a second, or name in clock the column whose messages set their times."
                                    : "is given beside clock. Keep one of them.");
        } else if (spec.fps() != null && (spec.fps() < LOWEST_FPS || spec.fps() > HIGHEST_FPS)) {
            at.field("fps").expected("a number from 0.001 to 100000");
        } else if (spec.clock() != null && !spec.columns().containsKey(spec.clock())) {
            at.field("clock")
                    .expected("one of the columns: "
                            + Wording.names(spec.columns().keySet()));
        }
        if (spec.maxGapS() != null && spec.maxGapS() < 0) {
            at.field("max_gap_s").expected("a number of 0 or more");
        }
    }

    private static AlignSpec normalForm(AlignSpec spec, Map<String, List<Feed>> columns, @Nullable Feed episodes) {
        Map<String, List<StreamSource>> sources = new LinkedHashMap<>();
        columns.forEach((name, feeds) ->
                sources.put(name, feeds.stream().map(Feed::normalForm).toList()));
        return new AlignSpec(
                spec.fps(),
                spec.clock(),
                spec.maxGapS(),
                spec.maxGapS() == null || spec.onGap() == AlignSpec.OnGap.DROP ? null : spec.onGap(),
                spec.dtype() == AlignSpec.Precision.FLOAT32 ? null : spec.dtype(),
                spec.task(),
                episodes == null ? null : episodes.normalForm(),
                sources);
    }

    List<Feed> feedsOf(String column) {
        return Objects.requireNonNull(columns.get(column));
    }

    /** The sources of the columns, without that of the episodes. */
    List<Feed> feeds() {
        return columns.values().stream().flatMap(List::stream).toList();
    }

    List<Feed> allFeeds() {
        return Stream.concat(feeds().stream(), Stream.ofNullable(episodes)).toList();
    }

    /** The source whose messages are the ticks: the first of the column that {@code clock} names. */
    @Nullable
    Feed clock() {
        return normalForm.clock() == null ? null : feedsOf(normalForm.clock()).get(0);
    }

    /** The source of the rows' task, unless all have the same. */
    @Nullable
    Feed task() {
        List<Feed> named = columns.getOrDefault(Objects.requireNonNullElse(normalForm.task(), Keys.TASK), List.of());
        return named.stream().filter(Feed::isText).findFirst().orElse(null);
    }

    long maxGap() {
        return normalForm.maxGapS() == null ? Long.MAX_VALUE : Feed.nanos(normalForm.maxGapS());
    }

    boolean isDouble() {
        return normalForm.dtype() == AlignSpec.Precision.FLOAT64;
    }

    /** The type of the rows' numbers. */
    DataType numbers() {
        return isDouble() ? DataTypes.DOUBLE() : DataTypes.FLOAT();
    }

    List<String> labelsOf(String column) {
        return feedsOf(column).stream().flatMap(feed -> feed.labels().stream()).toList();
    }

    /** The columns of the rows: the spec's, and then those that every table of frames has. */
    List<Column> tableColumns() {
        List<Column> all =
                new ArrayList<>(columns.keySet().stream().map(this::columnNamed).toList());
        Stream.of(RECORDING, Keys.EPISODE, Keys.FRAME).forEach(name -> all.add(Column.of(name, DataTypes.BIGINT())));
        all.add(Column.of(Keys.TIMESTAMP, numbers()));
        Stream.of(Keys.INDEX, Keys.TASK_INDEX).forEach(name -> all.add(Column.of(name, DataTypes.BIGINT())));
        if (!columns.containsKey(Keys.TASK)) {
            all.add(Column.of(Keys.TASK, DataTypes.STRING()));
        }
        return all;
    }

    private Column columnNamed(String name) {
        Feed first = feedsOf(name).get(0);
        boolean isLone = feedsOf(name).size() == 1;
        if (first.camera() != null) {
            return first.camera().storage().column().named(name);
        } else if (isLone && (first.isText() || first.isFlag())) {
            return Column.of(name, first.isText() ? DataTypes.STRING() : DataTypes.BOOLEAN());
        }
        return Column.of(name, numbers())
                .inArrays(
                        isLone && first.model() instanceof Number
                                ? List.of()
                                : List.of(labelsOf(name).size()));
    }
}
