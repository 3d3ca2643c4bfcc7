package io.windrow.engine.streams.align;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.job.Remarks;
import io.windrow.engine.spec.SpecField;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.Span;
import io.windrow.engine.value.Searches;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The episodes of an alignment, and the time of each of their rows. It holds episodes, not rows. */
final class Timetable {
    private static final int MOST_ROWS_IN_AN_EPISODE = 50_000_000;
    private static final int NANO_DIGITS = 9;
    private static final int MOST_RECORDINGS_DESCRIBED = 2;

    private final Alignment alignment;
    private final Tracks tracks;
    private final @Nullable BigDecimal fps;
    private final List<Take> takes = new ArrayList<>();
    private final Remarks remarks = new Remarks();
    private long episodes;
    private long rows;

    /**
     * An episode that has rows.
     *
     * @param span from its first tick to its last
     * @param firstMessage with a clock, the position of its first tick in that track
     */
    record Take(long number, Recordings.Recorded recording, Span span, int firstMessage, long firstRow, int rows) {}

    Timetable(Alignment alignment, List<Recordings.Recorded> recordings, Tracks tracks, Progress progress) {
        this.alignment = alignment;
        this.tracks = tracks;
        Double rate = alignment.normalForm().fps();
        this.fps = rate == null ? null : BigDecimal.valueOf(rate);
        for (Recordings.Recorded recording : recordings) {
            progress.checkCancelled();
            add(recording);
        }
        if (rows == 0) {
            throw noRows(recordings);
        }
    }

    long rows() {
        return rows;
    }

    List<Take> takes() {
        return takes;
    }

    Take holding(long row) {
        return takes.get(
                Searches.lastAtMost(takes.size(), each -> takes.get(each).firstRow(), row));
    }

    void warn(Progress progress) {
        remarks.forEach(progress::warn);
    }

    /** The time of each of an episode's rows, by its {@code frame_index}. */
    IntToLongFunction ticks(Take take) {
        Feed clock = alignment.clock();
        if (clock == null) {
            return frame -> take.span().first() + offset(frame);
        }
        Track track = tracks.of(clock, take.recording());
        return frame -> track.time(take.firstMessage() + frame);
    }

    /** The rate of the rows. With a clock it is their mean rate, to the nearest whole number. */
    double fps() {
        if (fps != null) {
            return fps.doubleValue();
        }
        double rate = (double) (rows - takes.size())
                / takes.stream().mapToDouble(take -> take.span().seconds()).sum();
        return rate >= 1 ? Math.rint(rate) : rate > 0 ? rate : 1;
    }

    /** Decimal arithmetic, so that 29.97 means just that and an hour's ticks do not drift. */
    private long offset(long frame) {
        return BigDecimal.valueOf(frame, -NANO_DIGITS)
                .divide(Objects.requireNonNull(fps), 0, RoundingMode.HALF_EVEN)
                .longValue();
    }

    private void add(Recordings.Recorded recording) {
        List<Feed> absent = alignment.allFeeds().stream()
                .filter(feed -> tracks.of(feed, recording).count() == 0)
                .toList();
        absent.stream()
                .map(Feed::topic)
                .distinct()
                .forEach(topic -> remarks.add(
                        "TOPIC_MISSING",
                        "Some recordings have no usable message of topic '%s', and give no rows.".formatted(topic),
                        recording.label()));
        Span span = absent.isEmpty() ? span(recording) : null;
        if (span != null && span.seconds() < 0) {
            remarks.add(
                    "SPAN_EMPTY",
                    "In some recordings the topics have no time in common, and give no rows.",
                    describe(recording));
        }
        long before = rows;
        for (Span stretch : stretches(recording)) {
            if (span != null
                    && stretch.within(span).first() <= stretch.within(span).last()) {
                addTake(recording, stretch.within(span));
            }
            episodes++;
        }
        if (span != null && span.seconds() >= 0 && rows == before) {
            remarks.add(
                    "NO_EPISODES",
                    "In some recordings no episode falls in the time that the topics have in common.",
                    describe(recording));
        }
    }

    /** If every source is latched, the last message of any ends the span. */
    private Span span(Recordings.Recorded recording) {
        long first = Long.MIN_VALUE;
        long earliestEnd = Long.MAX_VALUE;
        long latestEnd = Long.MIN_VALUE;
        for (Feed feed : alignment.feeds()) {
            Span own = tracks.of(feed, recording).span();
            first = Math.max(first, own.first());
            earliestEnd = feed.isLatched() ? earliestEnd : Math.min(earliestEnd, own.last());
            latestEnd = Math.max(latestEnd, own.last());
        }
        return new Span(first, Math.min(earliestEnd, latestEnd));
    }

    private List<Span> stretches(Recordings.Recorded recording) {
        if (alignment.episodes() == null) {
            return List.of(new Span(Long.MIN_VALUE, Long.MAX_VALUE));
        }
        Track marks = tracks.of(alignment.episodes(), recording);
        List<Span> stretches = new ArrayList<>();
        boolean isOn = false;
        for (int mark = 0; mark < marks.count(); mark++) {
            if (isOn != (marks.number(mark, 0) != 0)) {
                isOn = !isOn;
                stretches.add(
                        isOn
                                ? new Span(marks.time(mark), Long.MAX_VALUE)
                                : new Span(
                                        stretches.remove(stretches.size() - 1).first(), marks.time(mark) - 1));
            }
        }
        return stretches;
    }

    private void addTake(Recordings.Recorded recording, Span span) {
        Feed clock = alignment.clock();
        Take take;
        if (clock != null) {
            Track track = tracks.of(clock, recording);
            int first = track.lastAtMost(span.first() - 1) + 1;
            int last = track.lastAtMost(span.last());
            if (last < first) {
                return;
            }
            take = new Take(
                    episodes, recording, new Span(track.time(first), track.time(last)), first, rows, last - first + 1);
        } else {
            double estimate = span.seconds() * fps();
            if (estimate > MOST_ROWS_IN_AN_EPISODE) {
                throw tooMany("An episode of %s lasts %.0f s, which is more than %d rows"
                        .formatted(describe(recording), span.seconds(), MOST_ROWS_IN_AN_EPISODE));
            }
            int last = Searches.lastAtMost((int) estimate + 2, this::offset, span.last() - span.first());
            take = new Take(
                    episodes, recording, new Span(span.first(), span.first() + offset(last)), 0, rows, last + 1);
        }
        takes.add(take);
        rows += take.rows();
        if (rows > Integer.MAX_VALUE) {
            throw tooMany("The recordings give more than %d rows".formatted(Integer.MAX_VALUE));
        }
    }

    private static WindrowException tooMany(String fact) {
        return WindrowException.field(
                ErrorCode.TOO_LARGE,
                "/spec/align",
                fact + ". Lower align.fps, or use log time if some stamps are wrong.");
    }

    private WindrowException noRows(List<Recordings.Recorded> recordings) {
        return WindrowException.field(
                ErrorCode.INVALID_DATA,
                "/spec/align",
                "No recording gives rows, since the sources have no time in common%s. See %s. Header stamps are often zero or on another clock, so try log time, or set latched for a topic that is sent only on change."
                        .formatted(
                                alignment.episodes() == null ? "" : " during an episode",
                                recordings.stream()
                                        .limit(MOST_RECORDINGS_DESCRIBED)
                                        .map(this::describe)
                                        .collect(Collectors.joining("; "))));
    }

    /** The recording, with each source's range of times. */
    private String describe(Recordings.Recorded recording) {
        return alignment.allFeeds().stream()
                .map(feed -> {
                    Track track = tracks.of(feed, recording);
                    return track.count() == 0
                            ? "'%s' has no message".formatted(feed.topic())
                            : String.format(
                                    Locale.ROOT,
                                    "'%s' runs from %.3f to %.3f s of %s time",
                                    feed.topic(),
                                    (double) track.span().first() / 1e9,
                                    (double) track.span().last() / 1e9,
                                    SpecField.spelling(feed.time()));
                })
                .distinct()
                .collect(Collectors.joining(", ", recording.label() + ", where ", ""));
    }
}
