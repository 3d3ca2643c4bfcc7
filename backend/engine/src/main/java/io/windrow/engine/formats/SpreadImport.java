package io.windrow.engine.formats;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.SeparateRecordings;
import io.windrow.engine.formats.contract.SpreadableFormat;
import io.windrow.engine.formats.contract.TakenRecording;
import io.windrow.engine.formats.contract.TargetTable;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.streams.catalog.RecordingSummary;
import io.windrow.engine.table.CommitNote;
import io.windrow.engine.table.PartWriter;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An import of raw recordings in which many processes write, and one of them commits. It gives the rows of {@link
 * Importer#run}. Each recording is written under the number that it gets if none before it is left out, and written
 * again if that proves wrong. Any thread may call {@link #run}; the other methods are for the process that commits.
 */
public final class SpreadImport implements AutoCloseable {
    private final Warehouse warehouse;
    private final Sources sources;
    private final Formats formats;
    private final ImportRequest request;
    private final SortedMap<Integer, Outcome> outcomes = new TreeMap<>();
    private @Nullable TableWriter writer;
    private @Nullable SortedMap<Integer, Long> numbers;

    /** The recording at a position among all of the source's, and the number to give its rows. */
    public record Task(int position, int recordings, long number, PartWriter.Share share) {}

    public record Outcome(Task task, TakenRecording taken, PartWriter.Part part) {}

    private interface Use<T> {
        T of(SeparateRecordings rows, Notes notes) throws IOException;
    }

    public SpreadImport(Warehouse warehouse, Sources sources, FrameReader frames, ImportRequest request) {
        this.warehouse = warehouse;
        this.sources = sources;
        this.formats = Formats.builtIn(frames);
        this.request = request;
    }

    /** Creates the table if need be, and lists the tasks. */
    public List<Task> begin() throws IOException {
        formats.check(request);
        sources.check(request.source());
        return reading((rows, notes) -> {
            writer = TableWriter.open(
                    warehouse,
                    request.table(),
                    rows.columns(),
                    rows.tableOptions(),
                    request.mode(),
                    UUID.randomUUID().toString());
            PartWriter.Share share = writer.share();
            rows.numberedAfter().ifPresent(writer::appendOnlyAfter);
            long firstNumber = rows.firstNumber();
            return IntStream.range(0, rows.count())
                    .mapToObj(position -> new Task(position, rows.count(), firstNumber + position, share))
                    .toList();
        });
    }

    public Outcome run(Task task) throws IOException {
        return reading((rows, notes) -> {
            if (rows.count() != task.recordings()) {
                throw changed();
            }
            try (PartWriter part = new PartWriter(warehouse, request.table(), rows.columns(), task.share())) {
                return new Outcome(task, rows.takeAlone(task.position(), task.number(), part::write), part.finish());
            }
        });
    }

    /** Takes the outcomes of the tasks that were handed out last. Returns more tasks, or none once it can commit. */
    public List<Task> review(List<Outcome> done, Progress progress) throws IOException {
        for (Outcome outcome : done) {
            Outcome earlier = outcomes.put(outcome.task().position(), outcome);
            if (earlier != null && !Objects.equals(digestOf(earlier), digestOf(outcome))) {
                throw changed();
            }
        }
        if (numbers == null) {
            numbers = reading((rows, notes) -> {
                SortedMap<Integer, Long> right = rows.number(
                        outcomes.values().stream().map(Outcome::taken).toList());
                notes.reportTo(progress);
                return right;
            });
        }
        List<Task> again = new ArrayList<>();
        numbers.forEach((position, number) -> {
            Task before = Objects.requireNonNull(outcomes.get(position)).task();
            if (before.number() != number) {
                again.add(new Task(position, before.recordings(), number, before.share()));
            }
        });
        return again;
    }

    private static @Nullable Long digestOf(Outcome outcome) {
        RecordingSummary summary = outcome.taken().summary();
        return summary == null ? null : summary.digest();
    }

    public ImportResult commit() throws IOException {
        TableWriter open = Objects.requireNonNull(writer);
        Objects.requireNonNull(numbers)
                .keySet()
                .forEach(position -> open.include(
                        Objects.requireNonNull(outcomes.get(position)).part()));
        open.noteCredit(new CommitNote.Credit(request.source(), null));
        WriteResult result = open.commit();
        return new ImportResult(request.table().toString(), result.snapshot(), result.rows());
    }

    /** Without a commit, it leaves nothing behind. */
    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
    }

    private <T> T reading(Use<T> use) throws IOException {
        try (Source source = sources.open(request.source(), Progress.NONE)) {
            Format found = formats.of(request, source);
            if (!(found instanceof SpreadableFormat format)) {
                throw Source.invalid(
                        "'%s' is in the format %s, and only raw recordings can be spread over many machines. Import it on the server."
                                .formatted(request.source(), found.name()));
            }
            TargetTable target = new TargetTable(warehouse, request.table(), request.mode());
            Notes notes = new Notes();
            try (SeparateRecordings rows = format.read(new Reading(
                    source,
                    sources,
                    new Options(request.options()),
                    target,
                    request.format() != null,
                    false,
                    false,
                    Progress.NONE,
                    notes))) {
                return use.of(rows, notes);
            }
        }
    }

    private WindrowException changed() {
        return Source.invalid(
                "'%s' changed during the import, or differs between machines. Import again when it is complete on all of them."
                        .formatted(request.source()));
    }
}
